"""The home page's ways in, and where Continue leads."""

from copy import deepcopy
from datetime import timedelta

import pytest

from cardlab.course import INDEX, Page, index_text, read_index
from cardlab_widgets import CourseMap
from cardlab_widgets.core.profile import PROFILE, merge_part
from cardlab_widgets.tables.puzzles.record import PuzzleRecord
from tests.learner import NOON, Learner, right_answer
from tests.notebooks import widgets_of

PAGES = {page.slug: page for page in read_index()}


def keys(slug, count=None):
    return [f"cardlab/{slug}/{id}" for id in PAGES[slug].exercises[:count]]


def ways_in(**hello):
    return {link["icon"]: link for link in Learner(CourseMap(), **hello).scene["links"] if "icon" in link}


def resumes_at(**hello):
    tile = ways_in(**hello)["resume"]
    return tile["slug"], tile["anchor"]


def opened(slug, id, **browser):
    return Learner(deepcopy(next(widget for widget in widgets_of(PAGES[slug].file) if widget.id == id)), **browser)


def solved(slug, id, **browser):
    learner = opened(slug, id, **browser)
    return learner.do(*right_answer(learner.presenter.task)).profile


def test_there_is_one_place_to_start_and_every_page_is_in_a_fold():
    links = Learner(CourseMap()).scene["links"]
    assert [link["slug"] for link in links if link.get("look") == "door"] == ["quick-start", "play", "referee"]
    assert [link["slug"] for link in links if link.get("look") == "next"] == []
    folds = {link["slug"]: link["fold"] for link in links if "fold" in link}
    assert folds.keys() == PAGES.keys()
    assert (len(set(folds.values())), folds["worksheets"]) == (4, "For teachers")


def test_continue_follows_the_latest_work_and_passes_over_what_is_done():
    ids = PAGES["layout"].exercises
    profile = solved("layout", ids[2])
    assert resumes_at(profile=profile, progress=keys("dealing", 1)) == ("layout", ids[3])
    assert resumes_at(profile=profile, progress=keys("layout", 5)) == ("layout", ids[5])
    assert resumes_at(profile=solved("layout", ids[-1])) == ("scoring", "")
    assert resumes_at(profile=opened("dealing", "stock").send("answer", "7").profile) == ("dealing", "stock")


@pytest.mark.parametrize(
    ("progress", "place"),
    [
        (keys("welcome"), ("quick-start", "")),
        (keys("quick-start", 2), ("quick-start", PAGES["quick-start"].exercises[2])),
        (keys("quick-start"), ("dealing", "")),
        (keys("layout", 1), ("layout", PAGES["layout"].exercises[1])),
        (keys("thirty-one-counting"), ("thirty-one-turns", "")),
    ],
)
def test_with_only_the_releases_progress_continue_is_the_next_thing_undone(progress, place):
    assert resumes_at(progress=progress) == place


def test_with_everything_done_there_is_nothing_to_continue():
    assert "resume" not in ways_in(progress=[key for slug in PAGES for key in keys(slug)])


def test_the_later_of_two_bookmarks_is_kept():
    old, new = solved("dealing", "stock"), solved("scoring", "nearly", now=NOON + timedelta(hours=1))
    assert merge_part("bookmark", old["bookmark"], new["bookmark"]) == {PROFILE + "bookmark": new["bookmark"]}
    assert merge_part("bookmark", new["bookmark"], old["bookmark"]) == {}


def test_the_reviews_tile_never_counts_more_than_one_sitting():
    assert ways_in(profile=solved("dealing", "stock"))["review"]["detail"] == "Nothing to review today."
    assert ways_in(progress=keys("layout") + keys("scoring"))["review"]["detail"] == "5 rules to practise."


def test_a_course_with_no_route_is_a_plain_list(tmp_path, monkeypatch):
    (tmp_path / INDEX).write_text(index_text([Page("a.ipynb", "a", "A", exercises=["x"]), Page("b.ipynb", "b", "B")]))
    monkeypatch.chdir(tmp_path)
    links = Learner(CourseMap()).scene["links"]
    assert [(link["slug"], link.get("look"), link.get("fold")) for link in links] == [
        ("a", "next", None),
        ("b", None, None),
    ]


def test_the_puzzles_tile_says_when_todays_is_done():
    profile = {"puzzles": PuzzleRecord(days={NOON.toordinal()}).to_text()}
    details = [ways_in(profile=profile, now=NOON + timedelta(days))["puzzle"]["detail"] for days in (0, 1)]
    assert ["Done" in detail for detail in details] == [True, False]
