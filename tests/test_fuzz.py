"""Whatever the readers are given, they give a sound value or one of our own errors."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab import CardlabError, Game, Move
from cardlab.cards import read_cards, spell
from cardlab.record import decode
from cardlab_widgets import Sandbox, Ticket
from cardlab_widgets.progress.progress import read_progress, write_progress
from tests.learner import Learner
from tests.widgets.sandbox.test_sandbox import SET_UP_LINK

DATA = Path(__file__).parent / "data"
LINK = "1*thirty-one*KH-9H-4S.KC-QC-2D*3D-7H*2S-3S*2.5*lives-5.knocker_risk-true*pickup.discard-4S*0"
ODD = [
    "",
    " ",
    "\n",
    "-",
    "*",
    ".",
    ":",
    "#",
    '"',
    "\\",
    "\0",
    "\ud800",
    "½",
    "²",
    "٣",
    "-1",
    "9" * 5000,
    "1e9",
    "null",
]
WORDS = "AS ♠ 10 t RJ take swap for pass rule name hand round seed players names starter deck game yes [ ] { }".split()  # noqa: SIM905
piece = st.sampled_from(ODD + WORDS) | st.text(max_size=3)
soup = st.lists(piece, max_size=6).flatmap(lambda parts: st.sampled_from(["".join(parts), " ".join(parts)]))
fuzzed = settings(max_examples=400, derandomize=True, deadline=None, database=None)


def read(reader, data):
    """None for a refusal, which must be able to say why."""
    try:
        return reader(data)
    except CardlabError as fault:
        fault.message.text()
        return None


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(piece) + text[start + draw(st.sampled_from([0, 1, 2, 7, 40])) :]
    return text


@fuzzed
@given(soup)
def test_cards_and_moves(text):
    if cards := read(read_cards, text):
        assert read_cards(spell(cards)) == cards
    game = Game("wushiyi-fen", seed=1)
    before = game.record()
    try:
        game.play(text)
    except CardlabError:
        assert game.record() == before
    else:
        assert game.undo() == Move.parse(text)


@fuzzed
@given(damaged((DATA / "record-v1.txt").read_text("utf-8")), st.sampled_from(["utf-8", "utf-16", "cp1252"]))
def test_records(text, encoding):
    for version in (text, decode(text.encode(encoding, "replace"))):
        if game := read(Game.from_record, version):
            assert Game.from_record(game.record()).record() == game.record()


@pytest.mark.parametrize(("make", "query"), [(Sandbox, LINK), (Sandbox, SET_UP_LINK), (Ticket, "layout,scoring")])
@settings(fuzzed, max_examples=250)
@given(data=st.data())
def test_links(make, query, data):
    learner = Learner(make(), query=data.draw(damaged(query)))
    if learner.tone == "wrong":
        assert learner.presenter.value == Learner(make()).presenter.value
    else:
        assert Learner(make(), query=learner.scene["query"]).presenter.value == learner.presenter.value


@fuzzed
@given(damaged((DATA / "progress-v1.json").read_text("utf-8")))
def test_progress_files(text):
    if entries := read(read_progress, text.encode(errors="replace")):
        assert read_progress(write_progress(entries).encode()) == entries
