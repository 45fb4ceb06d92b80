"""The breath graph and the side view of the water."""
