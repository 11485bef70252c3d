"""A price list in a spreadsheet becomes the offers of one account."""
