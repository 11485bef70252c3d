"""An action is a command, the rule that decides it, and the rights that its sender needs."""
