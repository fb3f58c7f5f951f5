"""How much work a saved state holds. It is judged from the save alone, so the lesson need not be open."""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple
from zlib import crc32

from cardlab import Game
from cardlab_widgets.core.keeping import SAVE_VERSION
from cardlab_widgets.core.safe_json import read_json
from cardlab_widgets.drawing.board import spell_table

# UNSURE is for what was only set up or presented, for what may be a cell's own example, and for a damaged save.
UNTOUCHED, UNSURE, WORKED = range(3)
# The first release did not mark untouched saves. These are its untouched Records, Sandbox and tournament.
_RELEASED_UNTOUCHED = {952709281, 3059931526, 793977480}

Save = dict[str, Any]


class SavedWork(NamedTuple):
    level: int
    steps: int = 0  # how far it has come
    unit: str = "other"  # what a step is, as a key in the catalogue
    history: str = ""  # if another save's history begins with this one, it has carried on from here


def _fingerprint(state: Save) -> int:
    return crc32(json.dumps(state, sort_keys=True).encode())


def _level(worked: object, otherwise: int = UNTOUCHED) -> int:
    return WORKED if worked else otherwise


def _tried(task: Save) -> bool:
    attempt = task["attempt"]
    if isinstance(attempt, dict):  # a bet
        attempt = attempt["bet"] is not None or attempt["trials"] or None
    return attempt not in (None, []) or any(task[part] for part in ("misses", "helped", "shown"))


def _moves(record: str, seats: object = None) -> int:
    """How many moves a record holds, by these seats or by all."""
    movers = map(int, re.findall(r"(?m)^(\d): ", record))
    return sum(not isinstance(seats, list) or seat in seats for seat in movers)


def _exercise(state: Save, _origin: str) -> SavedWork:
    return SavedWork(_level(_tried(state)))


def _drill(state: Save, _origin: str) -> SavedWork:
    number, tried = state["number"], _tried(state["task"])
    history = f"{state['seed']} {'.' * min(2 * number + tried, 10**6)}"
    return SavedWork(_level(number or tried or state["best"]), number + tried, "questions", history)


def _exam(state: Save, _origin: str) -> SavedWork:
    marks = "".join("x" if right else "o" for right in state["marks"])
    history = f"{state['seed']} {marks}{'.' * (state['number'] == len(state['paper']))}"
    return SavedWork(_level(marks or _tried(state["task"])), len(marks), "questions", history)


def _ticket(state: Save, origin: str) -> SavedWork:
    work, chose_topics = _exam(state, origin), state["topics"] and not state["fixed"]
    return work._replace(level=_level(work.level or state["ticket"] > 1, UNSURE if chose_topics else UNTOUCHED))


def _showdown(state: Save, _origin: str) -> SavedWork:
    number, moved = state["number"], bool(_moves(state["record"], [0]))
    history = f"{state['seed']} {'.' * min(2 * number + moved, 10**6)}"
    return SavedWork(_level(number or moved), number + moved, "questions", history)


def _play(state: Save, _origin: str) -> SavedWork:
    record, people = state["record"], [seat for seat, who in enumerate(state["seats"]) if who == "person"]
    return SavedWork(_level(_moves(record, people), UNSURE), _moves(record), "moves", record)


def _table(state: Save, origin: str) -> SavedWork:
    record = state["record"]
    as_set_up = spell_table(Game.from_record(record)) == origin
    return SavedWork(UNTOUCHED if as_set_up else _level(_moves(record, [0]), UNSURE), _moves(record), "moves", record)


def _replay(state: Save, _origin: str) -> SavedWork:
    return SavedWork(
        _level(state["playing"] or state["moves"] or state["round"] > 1, UNSURE), _moves(state["record"]), "moves"
    )


def _sandbox(state: Save, _origin: str) -> SavedWork:
    in_link = state["link"].split("*")[7] if state["link"] else ""
    moves = _moves(state["record"])
    return SavedWork(_level(moves != len(in_link.split(".")) * bool(in_link), UNSURE), moves, "moves")


def _referee(state: Save, _origin: str) -> SavedWork:
    book = state["book"]
    if not book:
        return SavedWork(UNSURE if any(state["set_up"]["names"]) else UNTOUCHED)
    history = "".join(json.dumps(part) for part in (book["game"], book["options"], book["names"], *book["rounds"]))
    return SavedWork(_level(book["rounds"], UNSURE), len(book["rounds"]), "rounds", history)


def _hand(state: Save, origin: str) -> SavedWork:
    return SavedWork(_level(sorted(state["hand"].split()) != sorted(origin.split())))


def _deal(state: Save, origin: str) -> SavedWork:
    totals, _, to_move = origin.rpartition("|")[2].partition("] ")
    as_set_up = (state["players"], state["starter"]) == (totals.count(",") + 1, int(to_move.split()[0]))
    return SavedWork(_level(state["step"] or not as_set_up))


def _challenge(state: Save, origin: str) -> SavedWork:
    return SavedWork(_level(state["step"] or spell_table(Game.from_record(state["record"])) != origin))


def _tournament(state: Save, _origin: str) -> SavedWork:
    return SavedWork(_level("results" in state, UNSURE))


def _review(_state: Save, _origin: str) -> SavedWork:
    """Its answers are in the profile, so nothing is lost with the save."""
    return SavedWork(UNTOUCHED)


def _puzzles(_state: Save, _origin: str) -> SavedWork:
    return SavedWork(UNTOUCHED)  # what was solved is in the profile


_KINDS: dict[str, Callable[[Save, str], SavedWork]] = {
    "exercise": _exercise,
    "drill": _drill,
    "exam": _exam,
    "ticket": _ticket,
    "showdown": _showdown,
    "play": _play,
    "table": _table,
    "replay": _replay,
    "sandbox": _sandbox,
    "referee": _referee,
    "hand": _hand,
    "deal": _deal,
    "challenge": _challenge,
    "tournament": _tournament,
    "puzzles": _puzzles,
    "review": _review,
}


def read_save(stored: str | None) -> Save:
    """Empty if it is not a save at all."""
    try:
        save = read_json(stored or "")
    except ValueError:
        return {}
    return save if isinstance(save, dict) and isinstance(save.get("state"), dict) else {}


def work_in(stored: str | None) -> SavedWork:
    """`stored` is None for a save that was too large for the view to send."""
    save = read_save(stored)
    if stored is None or (save and (save.get("version") != SAVE_VERSION or str(save.get("kind")) not in _KINDS)):
        return SavedWork(WORKED)
    try:
        state = save["state"]
        untouched = save.get("untouched") is True or _fingerprint(state) in _RELEASED_UNTOUCHED
        work = SavedWork(UNTOUCHED) if untouched else _KINDS[save["kind"]](state, save.get("origin", ""))
    except ValueError, LookupError, TypeError, AttributeError:
        return SavedWork(UNSURE)
    least = WORKED if state.get("earlier") else UNSURE if save.get("presented") else UNTOUCHED
    return work._replace(level=max(work.level, least))


def holds_more_than_history(stored: str | None) -> bool:
    """Whether something would be lost even to a save that has carried on from this one."""
    save = read_save(stored)
    return bool(save.get("presented") or any(save.get("state", {}).get(part) for part in ("earlier", "forms")))
