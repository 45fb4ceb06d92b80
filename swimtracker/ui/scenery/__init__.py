"""Ready scenes and pieces of scenery: their gallery, and what laying one does."""
