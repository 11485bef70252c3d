"""A money sheet is a campaign's past. `reading.Reading` reads it under a layout, and `plan.plan` checks it."""
