"""The one kind of error that users are meant to see."""


class Problem(Exception):
    """Its message is one plain sentence that names the cause and the remedy."""


def cause_of(error: BaseException) -> str:
    """A library's or the system's reason, fit to stand inside a sentence."""
    text = getattr(error, "strerror", None) or str(error) or type(error).__name__
    return " ".join(text.split()).rstrip(".")
