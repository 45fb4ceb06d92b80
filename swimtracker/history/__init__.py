"""The encounter over time: undo, redo and rewind, and the file that keeps them."""
