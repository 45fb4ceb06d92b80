"""The one kind of error that is shown to users as it stands."""


class UserError(Exception):
    """Something the user can put right. The message is plain words, and names the cause."""
