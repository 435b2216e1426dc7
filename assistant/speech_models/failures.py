"""Why a model did not come, where that decides what is tried next."""

from assistant.errors import Problem


class Unreachable(Problem):
    """Nothing is wrong but the connection or the server. What has come is kept for a later try."""


class Interrupted(Unreachable):
    """The server has the model: more of it came, or the server only asked for time. So it isn't given up on."""
