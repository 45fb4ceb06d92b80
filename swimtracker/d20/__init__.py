"""The fight, for any d20 game: the order in which things happen. A game supplies the arithmetic."""
