"""These modules write the files that a campaign is exported as, and read those that hold its log."""
