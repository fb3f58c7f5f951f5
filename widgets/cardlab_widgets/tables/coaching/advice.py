"""Advice on the screen: in words first, and then as a chart."""

from cardlab.probability.estimates import Z95
from cardlab.strategy.coach.advice import Advice, RatedMove
from cardlab.text.messages import Message, Voice, say
from cardlab_widgets.core.scene import Bar, Chart
from cardlab_widgets.drawing.board import move_label
from cardlab_widgets.drawing.charts import chart, decimal

_MOST_BARS = 5
_SMALL, _BIG = 4, 10  # costs, in points or in percentage points


def amount(unit: str, number: float, *, brief: bool = False) -> Message:
    """`brief` is for a screen that says elsewhere what is being measured."""
    figure = decimal(abs(number), places=int(abs(number) < 10))
    return say(f"coach.{'brief_amounts' if brief else 'amounts'}.{unit}", number=figure)


def size_of(cost: float) -> Message:
    """A mistake, with its size in words and no figure."""
    return say(f"coach.sizes.{'small' if cost < _SMALL else 'middling' if cost < _BIG else 'big'}")


def cost_in_words(advice: Advice, option: RatedMove) -> Message:
    return say("coach.cost", amount=amount(advice.unit, option.cost), margin=decimal(option.margin))


def outlook(advice: Advice) -> Message:
    mean, margin = advice.outlook.mean, decimal(Z95 * advice.outlook.error)
    return say(f"coach.outlook.{advice.unit}", number=decimal(mean, signed=advice.unit == "lead"), margin=margin)


def advice_chart(advice: Advice, voice: Voice, mine: RatedMove | None = None) -> Chart:
    """What each move gives up. The player's own is always among them."""
    options = advice.options[:_MOST_BARS]
    bars = [_bar(advice, option, voice) for option in options + ([mine] if mine and mine not in options else [])]
    key = {mark: say(f"coach.key.{mark}") for mark in ("bar", "range")}
    return chart(say(f"coach.chart.{advice.unit}"), bars, key)


def _bar(advice: Advice, option: RatedMove, voice: Voice) -> Bar:
    label, cost, margin = move_label(option.move, voice), option.cost, option.margin
    if option.move == advice.best:
        return Bar(label=label, value=0, text=decimal(0), note=outlook(advice), tag=say("coach.tags.best"))
    verdict = "worse" if option.mistake else "small" if cost > 2 * margin else "close"
    note = say(f"coach.notes.{verdict}", move=label, cost=cost_in_words(advice, option))
    figure = say("odds.give_or_take", number=decimal(cost), margin=decimal(margin))
    bar = Bar(label=label, value=cost, text=figure, note=note.spoken_in(voice), range=(cost - margin, cost + margin))
    if not option.mistake:
        bar["tag"] = say(f"coach.tags.{verdict}")
    return bar
