import re
from pathlib import Path

from cardlab.cards import read_cards
from cardlab.games import Chinese51
from cardlab.rules.register import GAMES
from cardlab.text.catalogue import section
from cardlab.text.messages import Seat, Voice, say, seats

ROOT = Path(__file__).parents[3]
VOICE = Voice(["Me", "Fox", "Owl"], you=0, symbols=True)


def test_the_reader_is_addressed_and_others_are_named():
    told = [say("events.discard", who=Seat(seat), given=read_cards("10H")).text(VOICE) for seat in (0, 1)]
    assert told == ["You discard 10♥.", "Fox discards 10♥."]


def test_lists_agree_with_their_verbs():
    told = [Chinese51().say("steps.own_mixed", who=seats(who)).text(VOICE) for who in ([1], [1, 2, 0])]
    assert told == ["Fox has mixed suits and scores 0.", "Fox, Owl and you have mixed suits and score 0."]


def test_a_name_is_never_taken_for_markup_of_the_catalogue():
    assert say("events.call", who=Seat(0)).text(Voice(["{who}|*"])) == "{who}|* calls."


def test_every_key_written_out_in_the_source_is_in_the_catalogue():
    sources = [*(ROOT / "cardlab").rglob("*.py"), *(ROOT / "widgets/cardlab_widgets").rglob("*.py")]
    code = "\n".join(path.read_text("utf-8") for path in sources)
    keys = re.findall(r'\b(?:say|text|tell)\(\s*"([\w-]+\.[\w.-]+)"', code)
    keys += [f"errors.{key}" for key in re.findall(r'\berror\(\s*"([\w.]+)"', code)]
    views = "\n".join(path.read_text("utf-8") for path in (ROOT / "widgets/frontend/src").glob("*.tsx"))
    keys += [f"view.{key}" for key in re.findall(r'\bsay\("(\w+)"', views)]
    assert len(keys) > 100
    keys = set(keys).difference(*(game.own_words() for game in GAMES.values()))
    assert [key for key in keys if key.partition(".")[2] not in section(key.partition(".")[0])] == []
