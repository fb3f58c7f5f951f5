"""What finished exercises and saved states say about the learner's skills. The first release kept no more than this."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress

from cardlab.course import Page
from cardlab_widgets.progress.progress_file import SAVED
from cardlab_widgets.progress.saved_work import Save, read_save


def undated_answers(
    course: str, pages: Sequence[Page], done: Collection[str], stored: Mapping[str, object]
) -> dict[str, bool]:
    """Each skill that was practised at some time, with whether it was ever missed."""
    skills = {f"{course}/{page.slug}/{id}": skill for page in pages for id, skill in page.skills.items()}
    missed = {skill: False for key, skill in skills.items() if key in done}
    for name, value in stored.items():
        if name.startswith(f"{SAVED}{course}/") and isinstance(value, str):
            key = name.removeprefix(SAVED).partition("@")[0]
            with suppress(LookupError, TypeError, ValueError):  # a save can hold anything
                for skill, wrong in _answers_in(read_save(value), skills.get(key, "")):
                    missed[skill] = missed.get(skill, False) or wrong
    return missed


def _answers_in(save: Save, own_skill: str) -> Iterator[tuple[str, bool]]:
    kind, state = save["kind"], save["state"]
    if kind == "exercise" and (state["misses"] or state["shown"]):
        yield own_skill, True
    elif kind == "drill" and (state["task"]["misses"] or state["task"]["shown"]):
        yield state["queue"][0], True
    elif kind in ("exam", "ticket"):
        yield from ((skill, not right) for skill, right in zip(state["paper"], state["marks"], strict=False))
