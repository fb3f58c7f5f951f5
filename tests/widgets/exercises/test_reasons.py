"""Whatever is said about a wrong answer must be true of the cards.

Each reason has a claim here, worked out from the cards with none of the code that chose the reason.
"""

import random
from itertools import combinations
from types import SimpleNamespace

import pytest

from cardlab import hand_value
from cardlab.cards import JOKERS, PACK, SUITS, read_cards
from cardlab.rules.register import GAMES
from cardlab.text.catalogue import section
from cardlab_widgets import Challenge, Deal, Hand, Knock, Position
from cardlab_widgets.drawing.board import LEARNER

C51, FEN, T31 = "chinese-51", "wushiyi-fen", "thirty-one"
SWITCHES = {C51: ["challenger_wins_ties"], FEN: ["zero_jokers", "short_flushes"], T31: ["three_of_a_kind"]}


def key_of(reason):
    """The reason's key in the catalogue, without its file. None for "too high" and "too low"."""
    return reason.key.partition(".")[2] if reason and not reason.key.startswith("tasks.too_") else None


def any_rules(rng, game, more=()):
    return {rule: rng.random() < 0.3 for rule in (*SWITCHES[game], *more)}


def any_hand(rng, game, left):
    """Takes its cards out of `left`. Flushes, jokers and equal values come up far more often than in a real deal."""
    size, suit, rank = 3 if game == T31 else 5, rng.choice(SUITS), rng.choice(PACK).rank
    rng.shuffle(left)
    if game == T31 and rng.random() < 0.2:
        hand = [card for card in left if card.rank == rank][:3]
    else:
        hand = [card for card in left if not card.suit and rng.random() < 0.3]
        hand += [card for card in left if card.suit == suit][
            : max(0, size - len(hand) - rng.choice([0, 0, 0, 0, 1, 2, 3]))
        ]
    hand += [card for card in left if card.suit and card not in hand][: size - len(hand)]
    left[:] = [card for card in left if card not in hand]
    return hand


def pack_of(game):
    return [*PACK, *JOKERS] if game == FEN else list(PACK)


def hand_facts(hand, rules):
    jokers = sum(not card.suit for card in hand)
    suits = {suit: [card for card in hand if card.suit == suit] for suit in SUITS}
    suits = {suit: cards for suit, cards in suits.items() if cards}
    plain = {suit: sum(card.points for card in cards) for suit, cards in suits.items()}
    lacking = {suit: [card.points for card in PACK if card.suit == suit and card not in hand] for suit in suits}
    joined = {suit: plain[suit] + sum(lacking[suit][:jokers]) * (not rules.get("zero_jokers")) for suit in suits}
    best = [card for suit in suits if joined[suit] == max(joined.values()) for card in suits[suit]]
    return {
        "hand": hand,
        "jokers": jokers,
        "flush": len(suits) == 1,
        "longest": max(map(len, suits.values())) + jokers,
        "plain": plain,
        "joined": joined,
        "top_suit": max(joined.values()),
        "total": sum(plain.values()),
        "ranks": {card.rank for card in hand},
        "best_ranks": {card.rank for card in best},
        "best": best,
        **dict.fromkeys(["zero_jokers", "short_flushes", "three_of_a_kind"], False),
        **rules,
    }


# `f` holds the facts, and `f.said` is the wrong number that was given.
ABOUT_A_HAND = {
    "mixed_all": lambda f: not f.flush and not f.jokers and f.said == f.total,
    "mixed_joker": lambda f: not f.flush and f.jokers and f.said == f.total,
    "mixed_best_suit": lambda f: not f.flush and f.said in f.joined.values() and not f.short_flushes,
    "is_flush": lambda f: f.flush and f.said == 0,
    "value_102": lambda f: (f.said, f.total) == (102, 51),
    "ace": lambda f: "A" in f.best_ranks and f.top_suit - f.said in (1, 10),
    "courts": lambda f: f.best_ranks & set("KQJ"),
    "joker_joins": lambda f: f.flush and f.jokers and f.said == 0,
    "joker_counts": lambda f: f.flush and f.jokers == 1 and f.said == f.total and not f.zero_jokers,
    "jokers_count": lambda f: f.flush and f.jokers == 2 and f.said == f.total and not f.zero_jokers,
    "joker_not_ace": lambda f: f.jokers and "A" in f.ranks and f.said > f.top_suit and not f.zero_jokers,
    "two_aces": lambda f: f.jokers == 2 and f.said == f.total + 22 and not f.zero_jokers,
    "joker_not_ten": lambda f: f.jokers and f.said == f.total + 10 * f.jokers and not f.zero_jokers,
    "joker_zero": lambda f: f.jokers and f.zero_jokers and f.said > f.total,
    "value_not_doubled": lambda f: f.flush and f.said == 2 * f.top_suit,
    "short_less": lambda f: f.short_flushes and f.longest in (3, 4),
    "short_counts": lambda f: f.short_flushes and f.longest in (3, 4) and f.said == 0,
    "too_short": lambda f: f.short_flushes and f.longest < 3,
    "all_three": lambda f: not f.flush and f.said == f.total,
    "always_counts": lambda f: f.said == 0,
    "best_not_longest": lambda f: f.said in f.plain.values() and f.said < f.top_suit,
    "suit_adds_up": lambda f: len(f.best) > 1 and f.said == max(card.points for card in f.best),
    "three_of_a_kind": lambda f: len(f.ranks) == 1 and not f.three_of_a_kind,
    "three_is_30_half": lambda f: len(f.ranks) == 1 and f.three_of_a_kind,
}
ABOUT_A_CALL = {
    "declared_doubles": lambda f: f.went_out and f.own == f.said == 51,
    "no_contest": lambda f: not f.contest and f.said >= sum(f.values),
    "no_split": lambda f: f.ties_contest and abs(f.said - f.pot / f.contest_values.count(f.own)) < 1,
    "tie": lambda f: f.ties_contest,
    "winner_takes_all": lambda f: f.in_contest and f.scored and f.said == f.own,
    "best_passed": lambda f: f.in_contest and max(f.values) > max(f.contest_values),
    "is_best": lambda f: f.in_contest and f.own == max(f.contest_values),
    "own_counts_too": lambda f: f.in_contest and f.scored and f.said == f.pot - f.own,
    "passers_not_added": lambda f: f.contest and f.said == sum(f.values) > f.pot,
    "challenger_51": lambda f: f.in_contest and not f.went_out and f.own == 51,
    "loser_scores_nothing": lambda f: f.in_contest and not f.scored,
    "not_best": lambda f: f.in_contest and f.said == f.pot and f.own < max(f.contest_values),
    "passer_keeps": lambda f: f.ender is not None and not f.went_out and not f.in_contest and f.values[f.ender] < 51,
    "passer_outside": lambda f: f.contest and not f.in_contest,
    "everyone_scores": lambda f: not f.contest and f.own,
    "undeclared_51": lambda f: f.own == 51 and not f.went_out,
    "no_double": lambda f: f.said == 2 * f.own and f.own < 51,
}
ABOUT_A_KNOCK = {
    "knock_doubles": lambda f: f.went_out and not f.beaters and f.said == f.own,
    "not_beaten": lambda f: not f.beaters,
    "tie_holds": lambda f: any(rank[:2] == f.knock[:2] and rank <= f.knock for rank in f.rivals),
    "short_ties": lambda f: any(rank[:2] == (f.knock[0], False) for rank in f.rivals),
    "no_challenges": lambda f: f.said == sum(f.values),
    "beaten_not_zero": lambda f: f.went_out and f.beaters,
    "is_beaten": lambda f: f.went_out and max(f.values) > f.own and f.said == 2 * f.own,
    "jokers_decide": lambda f: any(rank[:2] == f.knock[:2] and rank > f.knock for rank in f.rivals),
    "minus_own": lambda f: f.went_out and f.beaters and f.said < -f.own,
    "collects_too": lambda f: f.beats and f.rank == max(f.beaters) and f.said == f.own,
    "collects_not_doubles": lambda f: f.beats and f.rank == max(f.beaters) and f.said == 2 * f.own,
    "every_flush_scores": lambda f: f.own and not f.went_out,
    "only_best_collects": lambda f: f.beats and f.own < max(f.values),
    "best_shared": lambda f: f.beats and any(rank[0] == f.own and rank >= f.rank for rank in f.others),
    "does_not_beat": lambda f: not f.beats,
    "only_knocker_loses": lambda f: not f.went_out and f.said < 0,
    "only_knocker_doubles": lambda f: not f.went_out and f.said == 2 * f.own,
    "dry_any_length": lambda f: f.ender is None and not f.short_flushes and f.own,
    "dry_one_suit": lambda f: f.ender is None and not f.flush and f.said == f.total,
    "dry_best_suit": lambda f: any(f.said in (f.plain[s], f.joined[s]) and f.joined[s] < f.own for s in f.plain),
    "dry_jokers": lambda f: f.jokers and any(f.said == f.plain[s] and f.joined[s] == f.own for s in f.plain),
}
ABOUT_LIVES = {
    "fates.holds_31": lambda f: f.own == 31,
    "fates.others_lose": lambda f: 31 in f.values and f.own < 31,
    "fates.knocker_and_31": lambda f: 31 in f.values and f.went_out,
    "fates.not_lowest": lambda f: f.own > min(f.values) and not f.lost,
    "fates.spared": lambda f: f.knocker_risk and f.went_out and f.tied and not f.lost,
    "fates.all_out": lambda f: set(f.lives) - {0} == {1} and len(set(f.values)) == 1,
    "fates.ties_lose": lambda f: f.tied and f.all_lowest_lose,
    "fates.ties_with_spared": lambda f: f.tied and f.lost == 1 and not f.all_lowest_lose,
    "fates.knocker_ties": lambda f: f.tied and f.went_out and f.all_lowest_lose,
    "fates.knocker_pays": lambda f: f.went_out and not f.tied and f.lost == 2,
    "fates.knocker_lowest": lambda f: f.went_out and f.own == min(f.values) and f.lost == 1,
    "fates.lowest": lambda f: f.own == min(f.values) and not f.tied and f.lost == 1,
    "one_life": lambda f: f.before - f.said > max(1, f.lost),
    "never_regained": lambda f: f.said > f.before,
}
ABOUT_A_DEAL = {
    "starter_gets_six": lambda f: f.game == C51 and f.starts and f.said == 5,
    "only_starter_gets_six": lambda f: f.game == C51 and not f.starts and f.said == 6,
    "no_extra": lambda f: f.game != C51 and f.said == f.size + 1,
    "forgot_sixth": lambda f: f.game == C51 and f.said == 52 - 5 * f.players,
    "six_each": lambda f: f.game == C51 and f.said == 52 - 6 * f.players,
    "nothing_turned_up": lambda f: f.game == C51 and f.said == 50 - 5 * f.players,
    "dealt_not_left": lambda f: f.said == f.size * f.players + (f.game == C51),
    "no_jokers": lambda f: f.game != FEN and f.said == 53 - f.size * f.players,
    "forgot_upcard": lambda f: f.game == T31 and f.said == 52 - 3 * f.players,
    "no_extra_no_upcard": lambda f: f.game == FEN and f.said == 53 - 5 * f.players,
    "two_jokers": lambda f: f.game == FEN and f.said == 52 - 5 * f.players,
}
ABOUT_THE_LAYOUT = {
    "layout_grows": lambda f: f.said > 5,
    "layout_stays_five": lambda f: f.draws and f.size == f.said == 5,
    "discard_begins": lambda f: f.draws and f.size == 5 and f.said == 0,
    "discard_joins": lambda f: f.draws and f.said == f.size < 5,
    "early_sweep": lambda f: f.draws and f.size < 5 and f.said < 2,
    "put_down_stays": lambda f: not f.draws and f.said < f.size,
    "trade_is_even": lambda f: not f.draws and f.said > f.size,
}


class Audit:
    """Checks each reason against its claim, and at the end that every claim was put to the test."""

    def __init__(self, claims, also=None):
        self.claims, self.unmet = (also or {}) | claims, set(claims)

    def reason(self, reason, **facts):
        if key := key_of(reason or ""):
            assert self.claims[key](SimpleNamespace(**facts)), (key, reason, facts)
            self.unmet.discard(key)

    def numbers(self, question, **facts):
        for said in question.mistakes:
            self.reason(question.fault(said), said=said, **facts)


def test_every_named_mistake_has_a_claim():
    claims = ABOUT_A_HAND | ABOUT_A_CALL | ABOUT_A_KNOCK | ABOUT_LIVES | ABOUT_A_DEAL | ABOUT_THE_LAYOUT
    own = {key for game in SWITCHES for key in GAMES[game].own_words() if key.startswith("mistakes.")}
    named = {*section("mistakes"), *(key.removeprefix("mistakes.") for key in own)}
    assert {key for key in named if not key.startswith("tie_rules")} == set(claims)


def test_reasons_about_a_hands_value():
    rng, audit = random.Random(1), Audit(ABOUT_A_HAND)
    hands = [(C51, read_cards("♥AKQJ10"))] + [(game, any_hand(rng, game, pack_of(game))) for game in [*SWITCHES] * 600]
    for game, hand in hands:
        rules = any_rules(rng, game)
        question, facts = Hand(hand, game=game, **rules).tasks.value(), hand_facts(hand, rules)
        audit.numbers(question, **facts)
        assert "too high" in str(question.fault(999))
        assert "too low" in str(question.fault(-999))
        # The nudge that follows "too high" must describe the counting that this hand gets.
        if rules.get("zero_jokers"):
            assert "highest card" not in str(question.fault(999))
        if rules.get("three_of_a_kind") and len(facts["ranks"]) == 1:
            assert "each suit" not in str(question.fault(999))
    assert not audit.unmet


def five_card_ending(rng, game, rules):
    """A finished round in which hands are often equal."""
    left, players = pack_of(game), rng.randint(2, 4)
    hands = [any_hand(rng, game, left) for _ in range(players)]
    if rng.random() < 0.6:
        wanted = rng.choice([51, 40, 30, 30, 24])
        for seat in rng.sample(range(players), rng.randint(1, players)):
            left += hands[seat]
            for _ in range(60):
                hands[seat] = any_hand(rng, game, list(left))
                if hand_value(game, hands[seat], **rules) == wanted:
                    break
            else:
                suit = [card for card in left if card.suit == SUITS[seat]]
                exact = (hand for hand in combinations(suit, 5) if sum(card.points for card in hand) == wanted)
                hands[seat] = list(next(exact, hands[seat]))
            left = [card for card in left if card not in hands[seat]]
    flushes = [seat for seat, hand in enumerate(hands) if len({card.suit for card in hand} - {""}) == 1]
    if not flushes or rng.random() < 0.2:
        position = Position(*hands, game=game, stock=left[:1], stock_size=1, **rules).after(
            "draw", f"discard {left[0]}"
        )
        return position.after("pass") if position.game.to_move is not None else position
    ender = rng.choice(flushes)
    if game == FEN:
        return Knock(hands, game=game, knocker=ender, **rules)
    may_challenge = hand_value(game, hands[ender]) < 51
    challengers = [seat for seat in range(players) if seat != ender and may_challenge and rng.random() < 0.6]
    return Challenge(hands, challengers, caller=ender, **rules)


def seat_facts(game, seat, rules):
    hands, values, ender = game.hands, game.result.values, game.state.ender
    contest = [ender, *game.state.challengers] if game.state.challengers else []
    theirs, own = [values[member] for member in contest], values[seat]
    facts = [hand_facts(hand, rules) for hand in hands]
    ranks = [(value, of["flush"], -of["jokers"]) for value, of in zip(values, facts, strict=True)]
    knock = ranks[ender or 0]
    return facts[seat] | {
        "values": values,
        "own": own,
        "ender": ender,
        "went_out": seat == ender,
        "scored": game.result.points[seat],
        "contest": contest,
        "contest_values": theirs,
        "pot": sum(theirs),
        "in_contest": seat in contest,
        "ties_contest": seat in contest and own == max(theirs) and theirs.count(own) > 1,
        "rank": ranks[seat],
        "knock": knock,
        "others": ranks[:seat] + ranks[seat + 1 :],
        # A reason given for the knocker may speak of any other hand. One for another seat speaks of that seat's.
        "rivals": ranks[:seat] + ranks[seat + 1 :] if seat == ender else [ranks[seat]],
        "beaters": [rank for rank in ranks if rank > knock],
        "beats": ranks[seat] > knock,
    }


ABOUT_THE_WINNER = {
    "winner.passed": lambda f: not f.in_contest,
    "winner.lower": lambda f: f.in_contest and f.own < max(f.contest_values),
    "winner.tied": lambda f: f.ties_contest and not f.scored,
    "knock_winner.lower": lambda f: f.own < max(f.values),
    "knock_winner.short": lambda f: f.own == max(f.values) and not f.flush and max(f.others)[1],
    "knock_winner.jokers": lambda f: max(f.others)[:2] == f.rank[:2] and max(f.others) > f.rank,
    "knock_winner.knocker_holds": lambda f: f.rank == f.knock and not f.beaters,
    "knock_winner.later": lambda f: f.beats and f.rank == max(f.others),
}


@pytest.mark.parametrize(("game", "claims"), [(C51, ABOUT_A_CALL), (FEN, ABOUT_A_KNOCK)], ids=[C51, FEN])
def test_reasons_about_points_and_winners(game, claims):
    rng, audit = random.Random(2), Audit(claims, ABOUT_A_HAND | ABOUT_THE_WINNER)
    rounds = [(rules := any_rules(rng, game), five_card_ending(rng, game, rules)) for _ in range(250)]
    if game == FEN:
        for hands, rules in [
            (["♠K9872", "♥AKQ9 4C"], {"short_flushes": True}),  # a short flush ties the knock
            (["♠K987 RJ", "♥AKQ95", "♦AKQ86"], {}),  # two hands beat it, and are equal
            (["♠K9872", "♥K9872", "♦AKQ86"], {}),  # an equal hand, under a better one
        ]:
            rounds.append((rules, Knock(hands, game=FEN, **rules)))
    for rules, position in rounds:
        ending, played = position.tasks, position.game
        has_winner = played.result.reason in ("challenged", "beaten", "unbeaten")
        winner = ending.winner() if has_winner else None
        for seat in range(played.players):
            facts, question = seat_facts(played, seat, rules), ending.points(seat)
            audit.numbers(question, **facts)
            offered = {str(choice.label): choice.fault for choice in winner.choices} if winner else {}
            audit.reason(offered.get(str(LEARNER.label(seat))), **facts)
            if played.result.ran_out and rules.get("short_flushes"):
                assert "subtract the other cards" in str(question.fault(999))
    assert not audit.unmet


def test_reasons_about_lives():
    rng, audit = random.Random(3), Audit(ABOUT_LIVES)
    late_31 = Position(20, "♥AK 2C", 15, game=T31, layout="QH").after("knock", "pickup", "discard 2C")
    rounds = [late_31, Knock([20, "", 25], game=T31, totals=[1, 0, 2])]
    for _ in range(200):
        values = [rng.choice([17, 17, 20, 25]) for _ in range(rng.randint(2, 4))]
        totals = [rng.choice([1, 1, 2, 3]) for _ in values]
        rounds.append(Knock(values, game=T31, totals=totals, knocker_risk=rng.random() < 0.5))
    for position in rounds:
        game, ending = position.game, position.tasks
        losers, lives = ending.losers(), game.rounds[0].standing.totals
        values = {seat: hand_value(T31, hand) for seat, hand in enumerate(game.hands) if hand}
        lowest = [seat for seat in values if values[seat] == min(values.values())]
        for seat, before in enumerate(lives):
            facts = {
                "own": values.get(seat),
                "values": list(values.values()),
                "lives": lives,
                "before": before,
                "lost": before - game.totals[seat],
                "went_out": seat == game.state.ender,
                "tied": seat in lowest and len(lowest) > 1,
                "all_lowest_lose": all(game.totals[low] < lives[low] for low in lowest),
                "knocker_risk": game.rules.knocker_risk,
            }
            audit.numbers(ending.lives_left(seat), **facts)
            if seat in values:
                choice = losers.choices[list(values).index(seat)]
                audit.reason(choice.fault or choice.missed, **facts)
    assert not audit.unmet


def test_reasons_about_the_deal():
    audit = Audit(ABOUT_A_DEAL)
    for game in SWITCHES:
        for players in range(2, 6):
            deal, facts = Deal(players, game=game), {"game": game, "players": players, "size": 3 if game == T31 else 5}
            audit.numbers(deal.tasks.stock(), **facts)
            for seat in range(players):
                audit.numbers(deal.tasks.count(seat), starts=seat == 0, **facts)
    assert not audit.unmet


def test_reasons_about_the_layout():
    audit, hand = Audit(ABOUT_THE_LAYOUT), read_cards("2S 3S 4H 5H 6C")
    fates = Audit(
        {
            "layout_cards.swept": lambda f: f.draws and f.size == 5 and f.card not in hand,
            "layout_cards.picked_up": lambda f: f.card in f.ends_with and f.card not in hand,
            "layout_cards.kept": lambda f: f.card in f.ends_with and f.card in hand,
            "layout_cards.stays": lambda f: f.card not in hand,
            "layout_cards.arrives": lambda f: f.card in hand,
        }
    )
    for size in range(1, 6):
        layout = read_cards("♦98765")[:size]
        position = Position(hand, layout=layout, game=FEN)
        turns = [["draw", "discard 2S"], [f"take {' '.join(hand[:size])}"], *[["swap 2S for 9D"]] * (size == 5)]
        for moves in turns:
            facts = {"size": size, "draws": moves[0] == "draw", "ends_with": position.after(*moves).game.hands[0]}
            audit.numbers(position.tasks.layout_size(moves), **facts)
            question = position.tasks.layout_cards(moves)
            for card in hand + layout:
                fates.reason(question.fault(tuple({card} ^ set(question.solution))), card=card, **facts)
    assert not audit.unmet | fates.unmet


def test_a_card_that_somebody_else_takes_is_not_said_to_stay_in_your_hand():
    asker = Position("2S 3S 4H 5H 6C", "♣AKQ 2H 3D", layout="9D").tasks
    question = asker.layout_cards(["take 2S", "take 2H", "take 3S"])
    assert "2♠ is picked up" in str(question.fault(read_cards("2S 3S")))


def test_reasons_about_the_cards_that_count():
    rng = random.Random(4)
    audit = Audit(
        {
            "counting.alike": lambda f: f.three_of_a_kind and len(f.ranks) == 1,
            "counting.mixed": lambda f: len(f.suits) > 1 and f.value != 30.5,
            "counting.lower": lambda f: f.plain[f.picked[0].suit] < f.value != 30.5,
            "counting.more": lambda f: f.plain[f.picked[0].suit] == f.value > sum(card.points for card in f.picked),
        }
    )
    for hand in [read_cards("AH 5D 4D"), *(any_hand(rng, T31, list(PACK)) for _ in range(300))]:
        rules = any_rules(rng, T31)
        question, value = Hand(hand, game=T31, **rules).tasks.counting(), hand_value(T31, hand, **rules)
        picks = [picked for size in (1, 2, 3) for picked in combinations(hand, size)]
        for picked in picks:
            suits = {card.suit for card in picked}
            audit.reason(question.fault(picked), picked=picked, suits=suits, value=value, **hand_facts(hand, rules))
        right = [picked for picked in picks if not question.fault(picked)]
        assert (len(right) > 1) == ("any one of them" in str(question.setup.working[0])) == question.several_right
    assert not audit.unmet


@pytest.mark.parametrize("hand", ["♠K75 jokers", "♠AK75 joker", "♠A75 jokers", "♠AKQJ joker", "♠975 jokers"])
def test_the_only_right_pick_for_the_jokers_is_the_one_in_the_working(hand):
    question = Hand(hand, game=FEN).tasks.joker()
    lacking = [card for card in PACK[:13] if card not in read_cards(hand)]
    highest = lacking[: len(question.solution)]
    for picked in combinations(lacking, len(highest)):
        fault = question.fault(picked)
        assert (fault is None) == all(card.symbol in str(question.setup.working[0]) for card in picked)
        if fault:
            same = sum(card.points for card in picked) == sum(card.points for card in highest)
            assert key_of(fault) == ("joker.same_points" if same else "joker.lower")


@pytest.mark.parametrize(
    ("position", "moves", "said", "unsaid"),
    [
        (Position("♥AK 2C", game=T31, layout="QH"), ["pickup", "discard 2C"], "Count your new hand", "knock"),
        (
            Position("♥AK 2C", 20, game=T31, layout="3H", to_move=1).after("knock"),
            ["pickup", "discard 2C"],
            "Someone knocked",
            "Count",
        ),
        (Position("♥AK93 2C", stock="5H", stock_size=1), ["draw", "discard 2C"], "last card of the stock", "wait"),
        (Position("♥AK93 2C", game=FEN, layout="5H", stall_limit=1), ["take 2C"], "nobody draws", "wait"),
    ],
)
def test_the_reason_that_a_round_is_over_is_the_real_one(position, moves, said, unsaid):
    choices = position.tasks.what_next(moves).choices
    faults = [str(choice.fault) for choice in choices if choice.fault and "declare" not in str(choice.label)]
    assert len(faults) == 2
    assert all(said in fault and unsaid not in fault for fault in faults)


def test_a_short_stock_does_not_cut_the_last_lap_short():
    question = Position(0, game=T31, players=4, stock_size=1).after("knock").tasks.last_lap()
    assert question.solution == [1, 2, 3]


def test_a_play_off_is_not_judged_against_the_target():
    position = Knock([30, 40, ""], game=FEN, totals=[1010, 1010, 990])
    faults = [key_of(choice.fault or "") for choice in position.tasks.outcome().choices]
    assert faults[:2] == ["outcome.lower", None]
