"""How each action is offered: its route, its command, its slash command and its form all follow from one row."""
