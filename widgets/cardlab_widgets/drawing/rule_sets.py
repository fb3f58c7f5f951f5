"""The learner's choice among a game's named sets of house rules: keeping it, following it and showing it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Self

from cardlab import Game
from cardlab.result import Cause
from cardlab.rules.base import Rules
from cardlab.rules.register import make_rules
from cardlab.state import State
from cardlab.text.messages import Text, say
from cardlab_widgets.core.profile import Profile, ProfilePart
from cardlab_widgets.core.scene import Button, Panel, Scene


@dataclass
class ChosenRules(ProfilePart):
    name = "rule-sets"
    by_game: dict[str, str] = field(default_factory=dict)

    def merged_with(self, other: Self) -> Self:
        """A choice made in this browser outranks a file's."""
        return type(self)(other.by_game | self.by_game)


def chosen_set(profile: Profile, rules: Rules) -> str | None:
    """The set that the learner chose for this game. None if they have not chosen, or the game no longer has it."""
    name = profile.read(ChosenRules).by_game.get(rules.name)
    return name if name in rules.rule_set_names() else None


def choose_set(profile: Profile, rules: Rules, name: str, followed: dict[str, str] | None = None) -> Rules:
    """Keep a choice, and give `rules` as it changes them. See `follow_choice` for `followed`."""
    chosen = rules.with_rule_set(name)
    profile.write(ChosenRules(profile.read(ChosenRules).by_game | {rules.name: name}))
    if followed is not None:
        followed[rules.name] = name
    return chosen


def follow_choice(profile: Profile, rules: Rules, followed: dict[str, str], asked: Collection[str] = ()) -> Rules:
    """A set-up screen's rules, brought into line with the learner's choice.

    Each choice is taken up once, and noted in `followed`, so a switch that is then flipped by hand stays flipped.
    Options that a notebook's cell `asked` for outrank a choice that was made elsewhere.
    """
    name = chosen_set(profile, rules)
    if name is None or followed.get(rules.name) == name or rules.rule_set_options().keys() & {*asked}:
        return rules
    followed[rules.name] = name
    return rules.with_rule_set(name)


# Drawing


def rule_set_buttons(rules: Rules, chosen: str | None) -> list[Button]:
    """Each sends the event "rule-set", with a set's name."""
    return [
        Button(
            name="rule-set",
            value=name,
            label=rules.rule_set_words(name, "label"),
            detail=rules.rule_set_words(name, "about"),
            role="option",
            pressed=name == chosen,
        )
        for name in rules.rule_set_names()
    ]


def add_rule_sets(scene: Scene, rules: Rules, upcoming: Rules | None = None) -> None:
    """Name the set that `rules` follow, with a menu. For a game under way, give the `upcoming` game's rules too."""
    if not rules.rule_sets:
        return
    title = _short_name(rules)
    marked = upcoming if upcoming and upcoming.name == rules.name else rules
    note = say("rule_sets.for_next_game" if upcoming else "rule_sets.for_everything")
    scene["rule_sets"] = Panel(title=title, controls=[], buttons=rule_set_buttons(rules, marked.rule_set), note=note)
    if marked.rule_set not in (None, rules.rule_set):
        scene["story"] = [say("rule_sets.kept", upcoming=_short_name(marked)), *scene.get("story", ())]


def _short_name(rules: Rules) -> Text:
    return rules.rule_set_words(rules.rule_set, "short") if rules.rule_set else say("rule_sets.mix")


def other_house_rules(rules: Rules) -> list[Text]:
    """The house rules in force, but for those that the name of their set stands for."""
    named = rules.rule_set_options() if rules.rule_set else {}
    return [rules.option_words(name, "in_force") for name in rules.house_rules() if name not in named]


# Lessons that keep to their own rules


def tell_of_differences(scene: Scene, profile: Profile, game: Game | None) -> None:
    """If the learner's chosen set would have allowed other moves in this round, or scored it otherwise, say so."""
    if game is None or (name := chosen_set(profile, game.rules)) is None:
        return
    here, differences = game.rules, []
    for option, value in here.rule_sets.get(name, {}).items():
        theirs = make_rules(here.name, here.options() | {option: value})
        if any(_differ(here, theirs, state) for state in game.rounds[-1].states):
            differences.append(theirs.state_option(option))
    if differences:
        short = here.rule_set_words(name, "short")
        scene["story"] = [
            say("rule_sets.exercise.differs", short=short, differences=differences),
            *scene.get("story", ()),
        ]


def _differ(ours: Rules, theirs: Rules, state: State) -> bool:
    """Only what the learner, at seat 0, can see: their own moves, and a finished round."""
    if state.result:
        cause: Cause = "empty-stock" if state.result.ran_out else "out"
        return _points(ours, state, cause) != _points(theirs, state, cause)
    return state.seat == 0 and ours.legal_moves(state) != theirs.legal_moves(state)


def _points(rules: Rules, state: State, cause: Cause) -> list[int] | None:
    result = rules.end_round(state, cause).result
    return result.points if result else None
