"""What must hold in any game, checked over every registered game with Hypothesis."""

import json
from collections import Counter

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from cardlab import CardlabError, Game, IllegalMove, Move
from cardlab.bots import make_bot
from cardlab.chance import Chance
from cardlab.rules.register import GAMES

OPTIONS = {
    "target": st.sampled_from([1, 60, 500]),
    "stall_limit": st.sampled_from([None, 1, 6]),
    "lives": st.sampled_from([1, 3]),
    "min_call": st.sampled_from([None, 42]),
}


@st.composite
def games(draw):
    """A game some way in. Random moves seldom make a flush, so bots that try for one make most of them."""
    name = draw(st.sampled_from(sorted(GAMES)))
    options = {option: draw(OPTIONS.get(option, st.booleans())) for option in GAMES[name]().options()}
    seed = draw(st.integers(0, 10**6))
    game = Game(name, draw(st.integers(2, GAMES[name].most_players)), seed=seed, **options)
    chance = Chance(seed)
    for _ in range(draw(st.integers(0, 120))):
        if game.winner is not None:
            break
        if game.to_move is None:
            game.deal()
        else:
            bot = make_bot(chance.choice(["random", "beginner", "steady"]), seed=seed)
            game.play(bot.choose(game.view(game.to_move)))
    return game


def snapshot(game):
    return game.record(), game.hands, game.stock, [game.view(seat).to_dict() for seat in range(game.players)]


@given(games())
def test_cards_are_conserved(game):
    everywhere = [card for hand in game.hands for card in hand] + game.layout + game.stock + list(game.view(0).swept)
    assert Counter(everywhere) == Counter(game.rules.pack)
    assert len(game.layout) <= 5 or game.name == "thirty-one"


@given(games())
def test_undo_restores(game):
    before = snapshot(game)
    for move in game.legal_moves():
        game.play(move)
        if game.to_move is None and game.winner is None:
            game.deal()
        assert game.undo() == move
        assert snapshot(game) == before


@given(games())
def test_a_record_replays(game):
    assert snapshot(Game.from_record(game.record())) == snapshot(game)


@given(games(), st.data())
def test_the_legal_moves_are_exactly_those_that_play_accepts(game, data):
    legal = game.legal_moves()
    assert len(set(legal)) == len(legal)
    assert bool(legal) is (game.to_move is not None)
    nearby = game.hands[game.to_move or 0] + game.layout + game.stock[:1]
    cards = st.lists(st.sampled_from(nearby or game.rules.pack), max_size=5).map(tuple)
    for move in data.draw(st.lists(st.builds(Move, st.sampled_from(game.rules.kinds), cards), min_size=12)):
        if move not in legal:
            with pytest.raises(IllegalMove):
                game.play(move)


@given(games(), st.integers(0, 8), st.integers())
def test_a_view_does_not_depend_on_cards_hidden_from_it(game, seat, seed):
    """Shuffle the cards that the seat has never seen, and replay the round: it must look just the same."""
    assume(game.rounds[0].events)
    while game.round > 1 or game.result:
        game.undo()
    seat %= game.players
    view = game.view(seat)
    seen = {*view.hand, *view.layout, *(card for event in view.history for card in event.move.cards + event.gained)}
    assert not set(json.dumps(view.to_dict()).replace('"', " ").split()) & (set(game.rules.pack) - seen)
    if view.caller is not None:
        seen |= set(game.hands[view.caller])  # shuffled, it would no longer be a hand that can call
    hidden = [card for card in game.rules.pack if card not in seen]
    other = dict(zip(hidden, Chance(seed).shuffled(hidden), strict=True))
    deck = next(line for line in game.record().splitlines() if line.startswith("deck")).split()[1:]
    twin = Game(
        game.name, game.players, starter=game.starter, deck=[other.get(c, c) for c in deck], **game.rules.options()
    )
    for event in view.history:
        assume(not twin.result)  # the shuffle has handed somebody a 31
        if twin.to_move != event.seat:
            twin.play("pass")  # or a 51
        twin.play(event.move)
    assume(not twin.result)
    assert twin.view(seat).to_dict() == view.to_dict()


@given(games(), st.data())
def test_a_damaged_record_is_read_or_refused_with_our_own_error(game, data):
    lines = game.record().splitlines()
    place = data.draw(st.integers(0, len(lines) - 1))
    words = st.sampled_from([*" ".join(lines[:9]).split()[:30], "hand", "totals", "-1", "²", "٣", ":", "9" * 5000])
    lines[place] = " ".join(data.draw(st.lists(words, max_size=4)))
    try:
        replayed = Game.from_record("\n".join(lines))
    except CardlabError as refusal:
        outcome = str(refusal)
    else:
        outcome = replayed.record()
    assert outcome.startswith(("Line ", "This is not a cardlab record", "cardlab record 1"))
