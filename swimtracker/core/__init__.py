"""What every game shares. Pure: no Qt, files, clock or random numbers."""
