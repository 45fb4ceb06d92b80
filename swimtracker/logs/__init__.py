"""Events into sentences and round logs, and what the players may see of an encounter."""
