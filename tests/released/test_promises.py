"""Programs, notebooks, links and saves made with a release work in every later commit."""

import doctest
import json
import re

import pytest

from cardlab.course import bundled_lessons, read_index
from cardlab.publish.pages.site import Site
from cardlab_widgets.core.profile import PROFILE, ProfilePart
from cardlab_widgets.core.saving import encode
from cardlab_widgets.progress import merging  # noqa: F401 (it imports every profile part)
from tests.released import surface


def every(part):
    entries = surface.frozen(part)
    return pytest.mark.parametrize(("name", "then"), entries.items(), ids=entries)


def own_name(name):
    return name.partition("/")[2]


@pytest.fixture(scope="module")
def shown():
    return surface.run_under_one_kernel({name: then["cells"] for name, then in surface.frozen("notebooks").items()})


@pytest.mark.slow
@every("notebooks")
def test_a_copy_of_a_notebook_runs_and_shows_the_same_widgets_and_cards(shown, name, then):
    assert shown[name] == then["shown"]


@surface.parametrize_releases("examples.txt")
def test_the_documented_examples_run(release):
    outcome = doctest.testfile(str(release / "examples.txt"), False, optionflags=doctest.ELLIPSIS, encoding="utf-8")
    assert outcome.failed == 0 < outcome.attempted


@every("names")
def test_a_public_name_is_at_its_path_and_takes_the_same_arguments(name, then):
    found = surface.find(own_name(name))
    if then is None:
        return
    now = surface.parameters(found)
    by_position = [given for given in then if given[1] in ("POSITIONAL_OR_KEYWORD", "VAR_POSITIONAL")]
    assert now[: len(by_position)] == by_position
    assert [given for given in then if given not in now] == []
    assert [given for given in now if given not in then and given[2] is None and "VAR" not in given[1]] == []


@every("attributes")
def test_what_the_engine_hands_out_keeps_its_attributes(name, then):
    kind, _, method = own_name(name).partition(".")
    example = surface.examples_of_results()[kind]
    assert set(then) <= set(example.to_dict() if method else dir(example))


@every("constants")
def test_option_bot_puzzle_or_column_keeps_its_name(name, then):
    assert set(then) <= set(surface.list_constants()[own_name(name)])


@every("identifiers")
def test_tag_variable_or_hook_is_still_shipped(name, then):
    paths = [path for package in ("cardlab", "widgets/cardlab_widgets") for path in (surface.ROOT / package).rglob("*")]
    source = "\n".join(path.read_text("utf-8") for path in paths if path.suffix in (".py", ".js", ".css", ".j2"))
    assert set(then) <= set(re.findall(r"[\w-]+", source))


@every("commands")
def test_a_command_takes_the_same_arguments_and_flags(name, then):
    now = surface.commands()[own_name(name)]
    for flag, was in then.items():
        assert now[flag]["default"] == was["default"], flag
        assert set(was["takes"]) <= set(now[flag]["takes"]), flag
    assert {flag for flag in now if now[flag]["required"]} <= {flag for flag in then if then[flag]["required"]}


@every("addresses")
def test_a_page_keeps_its_addresses_exercises_and_anchors(name, then):
    pages = read_index()
    (page,) = [page for page in pages if page.slug == own_name(name)]
    assert (page.file, Site(bundled_lessons(), pages).address(page)) == (then["file"], then["served"])
    if then["exported"]:
        assert "static" in page.hosts
        assert Site(bundled_lessons(), pages, ".html").address(page) == then["exported"]
    assert set(then.get("languages", ())) <= set(Site(bundled_lessons(), pages).translations)
    assert set(then["exercises"]) <= set(page.exercises)
    assert set(then["anchors"]) <= set(surface.anchors(bundled_lessons(), page.file))


@every("deals")
def test_a_seed_gives_the_same_cards(name, then):
    assert surface.DEALERS[then["how"]](*then["given"]) == then["cards"]


@every("saves")
def test_what_a_widget_saved_opens_as_it_was(name, then):
    assert then["saves"]
    for save in then["saves"]:
        assert surface.reopened(then["cell"], save["saved"]) == save["opens_as"]


@every("links")
def test_link_opens_the_same_cards(name, then):
    assert surface.evaluate(then["cell"]).scene()["reads"] == then["parameter"]
    assert surface.open_link(then["cell"], then["query"]) == then["opens_as"]


@surface.parametrize_releases("browser.json")
def test_profile_parts_decode_without_loss(release):
    storage = surface.read_part(release, "browser")["storage"]
    stored_parts = {key.removeprefix(PROFILE): text for key, text in storage.items() if key.startswith(PROFILE)}
    part_classes = {part_class.name: part_class for part_class in ProfilePart.__subclasses__()}
    assert stored_parts.keys() >= {"answers", "bookmark", "ladder", "puzzles", "rule-sets"}
    for name, text in stored_parts.items():
        assert encode(part_classes[name].from_text(text)) == json.loads(text)["state"], name
