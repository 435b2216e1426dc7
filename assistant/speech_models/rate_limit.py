"""Waiting for as long as a server that answers 429 asks, within a limit."""

import math
import re
import time
from collections.abc import Callable, Mapping
from email.utils import mktime_tz, parsedate_tz

# For one model, in all. Hugging Face counts requests in windows of five minutes.
MOST_SECONDS = 600
_UNSTATED_SECONDS = 60
# Or a server that keeps answering "0" would be asked without a break.
_LEAST_SECONDS = 5


def seconds_asked(headers: Mapping[str, str]) -> int:
    """The longest time in Retry-After and RateLimit, where Hugging Face sends `"resolvers";r=0;t=55`."""
    asked = [_retry_after(headers.get("Retry-After", "").strip(), headers.get("Date", ""))]
    for quota in headers.get("RateLimit", "").split(","):
        fields = dict(re.findall(r";\s*([rt])\s*=\s*([0-9]{1,12})", quota))
        # A quota with requests remaining is not the one that was hit.
        if "t" in fields and int(fields.get("r", 0)) == 0:
            asked.append(int(fields["t"]))
    return max(_LEAST_SECONDS, max((one for one in asked if one is not None), default=_UNSTATED_SECONDS))


def _retry_after(value: str, servers_date: str) -> int | None:
    if re.fullmatch("[0-9]{1,12}", value):
        return int(value)
    # By the server's clock, since a laptop that is kept offline may have the wrong time.
    until, now = _moment(value), _moment(servers_date) or time.time()
    return None if until is None else math.ceil(until - now)


def _moment(date: str) -> float | None:
    try:
        parts = parsedate_tz(date)
        return mktime_tz(parts) if parts else None
    except (ValueError, OverflowError):
        return None


def in_words(seconds: int) -> str:
    return f"{seconds} seconds" if seconds < 120 else f"{math.ceil(seconds / 60)} minutes"


class Patience:
    def __init__(self, announce: Callable[[str], None]) -> None:
        self._announce, self._seconds_left = announce, MOST_SECONDS

    def waits(self, seconds: int) -> bool:
        """False, at once, if that would pass the limit."""
        if seconds > self._seconds_left:
            return False
        self._seconds_left -= seconds
        self._announce(f"The server is busy, so the download will go on in {in_words(seconds)}.")
        time.sleep(seconds)
        return True
