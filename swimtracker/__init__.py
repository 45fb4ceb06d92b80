"""An encounter tracker for tabletop fights in and under water."""

__version__ = "1.0.0"
