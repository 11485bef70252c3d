"""Characters come from other tools' files and from rosters. The entry point is `read.read_characters`."""
