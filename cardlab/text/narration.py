"""A whole game in plain sentences, with nothing hidden."""

from collections.abc import Iterator

from cardlab.cards import in_order
from cardlab.game import Game
from cardlab.result import Result
from cardlab.rules.base import Rules
from cardlab.state import Round, Standing, State
from cardlab.text.messages import Message, Seat, Voice, say


def tell_game(game: Game) -> Iterator[str]:
    rules, voice = game.rules, Voice(game.names)
    options = [f"{name}={value}" for name, value in rules.options().items() if value]
    yield say("narration.game", game=rules.title, players=game.players, options=options).text()
    for number, played in enumerate(game.rounds, 1):
        yield ""
        yield say("narration.round", number=number, who=Seat(played.starter)).text(voice)
        yield from (f"  {line.text(voice)}" for line in _tell_round(rules, played))
    yield ""
    if game.to_move is None:
        yield rules.explain_standing(game.standing).text(voice)
    else:
        yield say("narration.unfinished", who=Seat(game.to_move)).text(voice)


def _tell_round(rules: Rules, played: Round) -> Iterator[Message]:
    opening, last = played.states[0], played.states[-1]
    yield from _hands(opening)
    if opening.layout:
        yield say("narration.face_up", cards=opening.layout)
    yield from (event.describe() for event in played.events)
    if last.result:
        yield from _hands(last) if played.events else ()
        yield from (step.message for step in last.result.steps)
        yield tell_scores(rules, last.result, rules.standing_after(played.standing, last.result.points))


def tell_scores(rules: Rules, result: Result, after: Standing) -> Message:
    scores = [
        say(f"narration.{'loss' if points < 0 else 'gain'}", who=Seat(seat), total=total, points=abs(points))
        for seat, (total, points) in enumerate(zip(after.totals, result.points, strict=True))
    ]
    return rules.say("narration.scores", scores=scores)


def _hands(state: State) -> list[Message]:
    return [say("narration.hand", who=Seat(seat), cards=in_order(state.hands[seat])) for seat in state.playing]
