"""A laptop reaches Discord through its gateway, so it needs no tunnel and no open port."""
