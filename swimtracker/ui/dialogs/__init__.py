"""Dialogs, for what is set up once and not asked in each turn."""
