"""The errors that users can put right. Front ends show their message in place of a traceback."""


class CorrigoError(Exception):
    """The message is one line that names the cause."""


class InputError(CorrigoError, ValueError):
    """The text, its format or the settings cannot be used."""


class ModelError(CorrigoError):
    """The model cannot be fetched, compiled or loaded."""
