"""How well a rule is remembered, by the FSRS model of memory.

Import this only when there are answers to go by. A browser has to compile the library first.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

from cardlab_widgets.exercises.learning.answers import DAY, Graded

_RATINGS = {"wrong": Rating.Again, "helped": Rating.Hard, "right": Rating.Good}
_DAY_ZERO = datetime(1970, 1, 1, tzinfo=UTC)
# It plans in whole days, and the same answers always give the same plan, so the plan need not be saved.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False)


class Forecast(NamedTuple):
    recall: float  # the chance of remembering it today
    wait: int  # days from today until it is due; 0 or less if it is due now
    lasts: float  # days after the last answer until the chance falls to 90%


def forecast(answers: Sequence[Graded], today: int) -> Forecast:
    """Days are the learner's own, so last night's answer is a day old this morning."""
    card, now = Card(card_id=0), _DAY_ZERO + timedelta(days=today)
    for moment, grade in sorted(answers):
        card, _ = _SCHEDULER.review_card(card, _RATINGS[grade], _DAY_ZERO + timedelta(days=moment // DAY))
    return Forecast(_SCHEDULER.get_card_retrievability(card, now), (card.due - now).days, card.stability or 0)
