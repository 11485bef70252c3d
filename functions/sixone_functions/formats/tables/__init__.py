"""Tables come in CSV, TSV, Markdown and xlsx, whatever they list. The entry point is `read.read_tables`."""
