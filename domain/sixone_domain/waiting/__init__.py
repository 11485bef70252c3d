"""A payment can wait: for somebody's yes, for a buyer, or for the calendar."""
