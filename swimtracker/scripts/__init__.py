"""Encounters as text: reading, playing and writing scripts."""
