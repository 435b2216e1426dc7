"""The earphones on players' phones, each by its seat. Here nobody has one; the display gives the real ones."""

from assistant.speaking.voice import Speech


class Earphones:
    """No call waits for a phone or for the voice."""

    def is_worn(self, seat: str) -> bool:
        """Its owner has said that they wear one, and their page is there to play it."""
        return False

    def say(self, seat: str, speech: Speech) -> None:
        pass

    def stop(self, seat: str) -> None:
        pass

    def rate_of(self, seat: str) -> int:
        """In words a minute."""
        return 0

    def set_rate(self, seat: str, rate: int) -> None:
        pass
