"""A roster has a row of headings, and then a row for each character."""
