"""A puzzle on the screen: its table, its question, and its answer."""

from cardlab.bitmasks import cards_of
from cardlab.cards import in_order, without
from cardlab.puzzles.explanation import why_best, why_not
from cardlab.puzzles.puzzle import Puzzle, Rating
from cardlab.puzzles.scenario import plan_of
from cardlab.strategy.evidence import Evidence
from cardlab.strategy.utility import Utility
from cardlab.text.messages import Message, Seat, Text, Voice, say, seats, sentences
from cardlab_widgets.core.scene import Bar, Chart, Scene, rows_of
from cardlab_widgets.core.scene.board import faces
from cardlab_widgets.drawing.board import draw_board, mark, move_label, tell_story, voice_for
from cardlab_widgets.drawing.charts import chart, decimal
from cardlab_widgets.tables.cast import character_called
from cardlab_widgets.tables.coaching.advice import amount

_MOST_BARS = 5


def voice_of(puzzle: Puzzle) -> Voice:
    return voice_for(puzzle.view.seat)


def draw_position(puzzle: Puzzle) -> Scene:
    """Only what the player may know. A card that was seen to be picked up is face up, to spare the memory."""
    view, rules, voice = puzzle.view, puzzle.view.rules, voice_of(puzzle)
    board = draw_board(view, voice, totals=puzzle.is_late or bool(rules.starting_lives), moved=False)
    board["deal"] = f"{rules.name}-{puzzle.scenario.seed}"
    known = [in_order(cards_of(cards)) for cards in Evidence(view).known]
    for place in board["seats"][1:]:
        seen = known[place["seat"]]
        place["cards"] = faces([*seen, *[None] * (rules.hand_size - len(seen))])
        place["face"] = character_called(place["label"])
    story: list[Text] = []
    if puzzle.is_late and not rules.starting_lives:
        story.append(say("puzzles.target", target=rules.options()[rules.length]))
    if showing := [seat for seat in view.playing if known[seat] and seat != view.seat]:
        story.append(say("puzzles.face_up", who=seats(showing)).spoken_in(voice))
    key = f"last_{view.phase}" if view.phase in ("turn", "discard") and view.caller is not None else view.phase
    prompt = rules.say(f"puzzles.prompts.{key}", caller=Seat(view.caller or 0)).spoken_in(voice)
    log: list[Text] = [line.spoken_in(voice) for line in tell_story(view.history, rules) if isinstance(line, Message)]
    return Scene(board=board, story=story, prompt=prompt, log=log)


def mark_best(scene: Scene, puzzle: Puzzle) -> None:
    """The table stays as it was, so that the explanation can be checked against it."""
    view, move = puzzle.view, puzzle.best.move
    for row in rows_of(scene):
        mark(row["cards"], (*move.cards, *without(view.hand_after(move), view.hand)), "lit")


def explain_answer(puzzle: Puzzle, verdict: str, first_try: Rating | None) -> list[Message]:
    """Why the best move is best. Then why the learner's first try was worse, or else the move that tempts most."""
    other = first_try if first_try and not first_try.right else puzzle.rival
    return [
        sentences([say(f"puzzles.{verdict}", move=puzzle.best.move.describe()), *why_best(puzzle)]),
        _why_not(puzzle, other),
    ]


def explain_mistake(puzzle: Puzzle, rating: Rating) -> list[Message]:
    ours, best, rival = (plan_of(puzzle.view, one.move) for one in (rating, puzzle.best, puzzle.rival))
    verdict = say("puzzles.spare" if ours == best != rival else "puzzles.wrong", count=len(rating.move.cards))
    return [verdict, _why_not(puzzle, rating)]


def _why_not(puzzle: Puzzle, rating: Rating) -> Message:
    return sentences([say("puzzles.why_not", move=rating.move.describe()), *why_not(puzzle, rating)])


def costs_chart(puzzle: Puzzle, tried: list[Rating]) -> Chart:
    """The best move, the wrong ones that come nearest to it, and any that the learner tried."""
    unit, voice = Utility(puzzle.view).unit, voice_of(puzzle)
    wrong = sorted((rating for rating in puzzle.ratings if not rating.right), key=lambda rating: rating.cost)
    shown = dict.fromkeys([puzzle.best, *wrong[: _MOST_BARS - 2], puzzle.rival, *tried[:_MOST_BARS]])
    bars = []
    for rating in sorted(shown, key=lambda rating: rating.cost):
        label, key = move_label(rating.move, voice), "best" if rating == puzzle.best else "note"
        note = say(f"puzzles.chart.{key}", move=label, amount=amount(unit, rating.cost))
        bars.append(
            Bar(label=label, value=rating.cost, text=decimal(rating.cost, places=int(rating.cost < 10)), note=note)
        )
    bars[0]["tag"] = say("coach.tags.best")
    return chart(say(f"coach.chart.{unit}"), bars, {})
