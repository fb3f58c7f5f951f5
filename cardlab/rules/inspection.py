"""A quick look at somebody's own game before it is registered. `cardlab.testing` makes the thorough one."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from inspect import isfunction
from pathlib import Path
from string import Formatter

from cardlab.cards import RANKS, SUITS
from cardlab.errors import CardlabError
from cardlab.moves import KINDS
from cardlab.rules.base import Rules
from cardlab.rules.rule_sets import STANDARD
from cardlab.rules.trial import explain_exception, play_trial
from cardlab.text.catalogue import flatten, read_entries, section
from cardlab.text.language import ENGLISH
from cardlab.text.messages import Message, say

MOST_SEATS = 9  # as many as fit a phone's screen
_NAME = r"[a-z][a-z0-9]*(-[a-z0-9]+)*"
_LIMITS = {"most_players": (2, MOST_SEATS), "hand_size": (2, 7), "turned_up": (0, 7), "layout_places": (1, 7)}
# An option is a keyword of Game and of the widgets, and a control beside the widgets' own.
_RESERVED = {"game", "players", "seed", "starter", "deck", "names", "hands", "layout", "stock", "to_move", "totals"}
_RESERVED |= {"id", "bots", "people", "hand", "start", "next", "back", "round", "stop"}


def _fault(key: str, /, **params: object) -> Message:
    return say(f"own_game.{key}", **params)


def faults_of(game: type[Rules], ours: Sequence[type[Rules]]) -> list[Message]:
    """What is missing or wrong. Each kind of check is made only if those before it found nothing."""
    for check in (_missing_parts, _wrong_settings, _wrong_options, _unreadable_words, _wrong_rule_sets):
        if faults := list(check(game)):
            return faults
    try:
        rules = game(**game().options())
        play_trial(rules)
        return list(_wrong_placeholders(rules, ours))
    except Exception as fault:
        return [explain_exception(fault)]


def _missing_parts(game: type[Rules]) -> Iterator[Message]:
    if not hasattr(game, "length"):
        yield _fault("no_family")
        return
    for name in ("name", "most_players", "hand_size", "kinds"):
        if not hasattr(game, name) or (name == "name" and name not in vars(game)):  # or it would replace its parent
            yield _fault(f"missing.{name}")
    for name in sorted(game.__abstractmethods__):
        yield _fault("missing.method", name=name)


def _wrong_settings(game: type[Rules]) -> Iterator[Message]:
    if not (isinstance(game.name, str) and re.fullmatch(_NAME, game.name)):
        yield _fault("name", value=repr(game.name))
    for name, (least, most) in _LIMITS.items():
        if type(value := getattr(game, name)) is not int or not least <= value <= most:
            yield _fault("number", name=name, value=repr(value), least=least, most=most)
    if not (isinstance(game.kinds, tuple | list) and game.kinds and all(kind in KINDS for kind in game.kinds)):
        yield _fault("kinds", value=repr(game.kinds), known=KINDS)
    points = game.card_points
    if not (isinstance(points, Mapping) and all(rank in RANKS and type(points[rank]) is int for rank in points)):
        yield _fault("card_points", value=repr(points))
    ranks = Counter(card.rank for card in game.pack if card.suit)
    if len(set(game.pack)) < len(game.pack) or set(ranks.values()) != {len(SUITS)}:
        yield _fault("pack")
    if not isinstance(game.clockwise, bool):
        yield say("errors.flag", name="clockwise", value=repr(game.clockwise))
    for name in dir(Rules):
        if isfunction(getattr(Rules, name, None)) and not callable(getattr(game, name)):
            yield _fault("not_a_method", name=name)


def _wrong_options(game: type[Rules]) -> Iterator[Message]:
    specs = game.declared_options()
    if not isinstance(game.length, str) or game.length not in specs:
        yield _fault("length", value=repr(game.length))
    for name, spec in specs.items():
        is_taken = name in _RESERVED or (hasattr(Rules, name) and name not in Rules.declared_options())
        if is_taken or not isinstance(spec.default, int | None) or getattr(game, name) != spec.default:
            yield _fault("option", name=name)
            continue
        try:
            spec.check(name, spec.default)
        except CardlabError as refusal:
            yield refusal.message


def _wrong_rule_sets(game: type[Rules]) -> Iterator[Message]:
    def is_a_set(name: object, options: object) -> bool:
        is_named = isinstance(name, str) and name != STANDARD and re.fullmatch(_NAME, name)
        return bool(is_named) and isinstance(options, Mapping) and options.keys() <= game.declared_options().keys()

    if not (isinstance(game.rule_sets, Mapping) and all(is_a_set(*entry) for entry in game.rule_sets.items())):
        yield say("rule_sets.faults.declared", value=repr(game.rule_sets))
        return
    for name in game.rule_sets:
        try:
            if (found := game().with_rule_set(name).rule_set) != name:
                yield say("rule_sets.faults.alike", name=repr(name), other=repr(found))
        except CardlabError as refusal:
            yield refusal.message


def _own_sentences(game: type[Rules]) -> dict[str, str]:
    return read_entries(game.words / "en.toml") if isinstance(game.words, Path) else flatten(game.words)


def _unreadable_words(game: type[Rules]) -> Iterator[Message]:
    if not (isinstance(game.words, Mapping) or (isinstance(game.words, Path) and (game.words / "en.toml").is_file())):
        yield _fault("words", value=repr(game.words)[:60])
        return
    try:
        entries = _own_sentences(game)
    except ValueError as cause:
        yield _fault("sentence", key=str(game.words), cause=cause)
        return
    for key, sentence in entries.items():
        try:
            _placeholders(sentence)
        except (ValueError, TypeError) as cause:
            yield _fault("sentence", key=repr(key), cause=cause)


def _placeholders(sentence: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(sentence) if name is not None}


def _wrong_placeholders(rules: Rules, ours: Sequence[type[Rules]]) -> Iterator[Message]:
    """A reworded sentence may use the game's facts, and whatever one of our own sentences with that key uses."""
    for key, sentence in _own_sentences(type(rules)).items():
        file, _, name = key.partition(".")
        models = [
            model
            for model in (section(file, ENGLISH).get(name), *(game.own_words().get(key) for game in ours))
            if model
        ]
        if not (models or file in ("options", "lengths", "rule_sets")):
            continue  # a sentence of the game's own, to which it may pass anything
        given = {name for model in models for name in _placeholders(model)} - set(rules.facts)
        if file == "steps":
            given.add("who")
        elif file == "options" and not key.endswith(".label"):
            given |= {"value", "label"}
        if unknown := sorted(_placeholders(sentence) - given - set(rules.facts)):
            known = [f"{{{name}}}" for name in (*sorted(given), *rules.facts)]
            yield _fault("placeholder", key=repr(key), name=f"{{{unknown[0]}}}", known=known)
        else:
            rules.say(key, **dict.fromkeys(given, 1)).text()
