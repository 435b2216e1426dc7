"""What is worth saying aloud about one phone. One that comes and goes must not keep interrupting the table."""

import math

_TROUBLE_SECONDS, _WELL_SECONDS = 1.5, 3.0
# Trouble that comes this soon after the last is told only if it lasts.
_FLAPPING_SECONDS, _LASTING_SECONDS = 120.0, 30.0


class News:
    def __init__(self) -> None:
        self.start_over()

    def start_over(self) -> None:
        self._has_joined = self._is_troubled = self._is_told = False
        self._since, self._patience, self._flaps_until = 0.0, _TROUBLE_SECONDS, -math.inf

    def of(self, trouble: str, now: float) -> str:
        """Given a phone's trouble, or none: "joined", "back", that trouble, or mostly nothing."""
        if not self._has_joined:
            self._has_joined = True
            return "joined"
        if bool(trouble) != self._is_troubled:
            self._is_troubled, self._since = bool(trouble), now
            is_flapping = now < self._flaps_until
            self._patience = (_LASTING_SECONDS if is_flapping else _TROUBLE_SECONDS) if trouble else _WELL_SECONDS
            if is_flapping or self._is_told:
                self._flaps_until = now + _FLAPPING_SECONDS
        if self._is_told == self._is_troubled or now - self._since < self._patience:
            return ""
        self._is_told = self._is_troubled
        return trouble or "back"
