"""The table of swimmers."""
