"""Fifth edition, both 2014 and 2024."""
