"""What the games' printed stat blocks have in common: pages, lists, attacks and special abilities."""
