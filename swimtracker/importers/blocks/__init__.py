"""What the games' printed stat blocks have in common: how a page is cut up, and the lines of attacks."""
