"""What can go wrong for a player. Every message names its cause and is fit to show as it is."""


class OracleError(Exception):
    """The base of every error that Solo Oracle raises on purpose."""


class Invalid(OracleError, ValueError):
    """The input cannot be read: bad notation, an unknown name, a faulty file."""


class Illegal(OracleError):
    """The input is understood, but the rules do not allow it now. Nothing has changed."""


class Stale(OracleError):
    """The campaign has moved on since the caller last looked. Nothing has changed."""


class StorageError(OracleError):
    """A file cannot be read or written. It is left as it was."""
