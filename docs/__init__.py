"""The manual. It is installed as `swimtracker.manual`, for the Help menu."""
