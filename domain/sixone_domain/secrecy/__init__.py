"""An entry with a secret is written twice: whole in its secret part, and veiled in its public line."""
