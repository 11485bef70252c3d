"""These modules read the files that people bring, and write those that they take away."""
