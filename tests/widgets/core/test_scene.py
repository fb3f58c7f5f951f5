import re

import pytest

from tools.scene_types import ROOT, TARGET, typescript, view_types


def test_the_views_types_are_those_of_the_presenters():
    assert TARGET.read_text("utf-8") == view_types(), "Run: make bundle"


def test_a_type_that_the_view_could_not_be_sent_is_refused():
    with pytest.raises(ValueError, match="No TypeScript"):
        typescript("class Row(TypedDict):\n    cards: cardlab.Card")


def test_the_view_does_not_select_by_the_hooks_that_are_there_for_tests():
    asking = re.compile(
        r"\[data-(?:cardlab|action|move|control)\b|(?<!cardlab\": )scene\.kind(?!\})|\bname [=!]== \"(?!move\" \?)"
    )
    sources = [path for path in (ROOT / "widgets/frontend/src").rglob("*") if path.is_file()]
    assert len(sources) > 40
    assert {path.name: found for path in sources if (found := asking.findall(path.read_text("utf-8")))} == {}
