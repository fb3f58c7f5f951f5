"""The map of what the learner knows: each lesson, with a mark for each of its rules."""

from collections.abc import Sequence

from cardlab.course import Page
from cardlab.text.messages import Message, dotted, say
from cardlab_widgets.core.scene.links import KnownRule, Link
from cardlab_widgets.exercises.learning.clues import skill_title
from cardlab_widgets.progress.knowledge import Knowledge, Memory


def when_next(days: int) -> Message:
    return say("review.tomorrow" if days <= 1 else "review.in_days", days=days)


def _known_rule(skill: str, memory: Memory) -> KnownRule:
    name = say(f"review.levels.{memory.level}")
    later = say("review.comes_back", when=when_next(memory.wait)) if memory.wait else ""
    return KnownRule(title=skill_title(skill), level=memory.level, level_name=name, note=dotted([name, later]))


def draw_knowledge(knowledge: Knowledge, pages: Sequence[Page]) -> list[Link]:
    """Games that the learner has not begun are folded away."""
    links, memories = [], knowledge.memories
    by_page = [(page, [skill.name for skill in knowledge.skills if skill.lesson == page.slug]) for page in pages]
    begun = {page.section for page, skills in by_page if any(memories[skill].level != "new" for skill in skills)}
    for page, skills in by_page:
        if skills:
            known = sum(memories[skill].level not in ("new", "missed") for skill in skills)
            link = Link(slug=page.slug, file=page.file, label=page.title, section=page.section)
            link["rules"] = [_known_rule(skill, memories[skill]) for skill in skills]
            link["meta"], link["detail"] = say("review.known", known=known, total=len(skills)), say("review.open")
            if page.section in begun:
                link["section"] = say("review.heading", game=page.section)
            else:
                link["fold"] = say("review.not_begun")
            links.append(link)
    return links
