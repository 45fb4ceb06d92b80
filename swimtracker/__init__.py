"""An encounter tracker for tabletop fights in and under water."""

__version__ = "3.0.0"
