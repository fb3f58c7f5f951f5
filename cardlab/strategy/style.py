"""The thresholds of somebody who plays by rules of thumb."""

from typing import NamedTuple


class Style(NamedTuple):
    call_at: int  # the least value to call or knock with
    challenge_at: int = 0
    caution: int = 0  # added to `challenge_at` for each earlier challenger

    def least_challenge(self, earlier_challengers: int) -> int:
        """Never 0, since a mixed hand cannot win a contest."""
        return max(self.challenge_at + self.caution * earlier_challengers, 1)
