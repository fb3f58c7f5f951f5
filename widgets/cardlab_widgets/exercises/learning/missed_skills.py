"""Which skill a wrong answer shows is missing. It need not be the skill that the question was made for."""

from cardlab.text.messages import Message, Text

# For each game's skills, the reasons for a wrong answer that point to it. A reason is written as its key in the
# catalogue, without "mistakes." or "questions." in front. If a reason is under several skills, the question's own skill
# is named if it is one of them, and otherwise the first. A reason that is under none names the question's own skill.
_REASONS = {
    "chinese-51": {
        "sixth_card": "forgot_sixth six_each",
        "pack_of_52": "no_jokers",
        "wait_a_lap": "refusals.call_is_whole_turn tasks.short.not_out",
        "first_discard": "nothing_turned_up refusals.call_is_whole_turn",
        "take_whole": "refusals.take_count refusals.swap_short allowed.missed.take",
        "take_to_flush": "refusals.take_count",
        "put_down_first": "refusals.put_down_first",
        "layout_of_five": "refusals.take_five allowed.missed.swap",
        "always_draw": "allowed.missed.draw",
        "discard_joins": "discard_begins discard_joins layout_cards.arrives",
        "call_needs_flush": "refusals.call_mixed",
        "card_values": "ace courts",
        "mixed_hand": "mixed_all mixed_best_suit pick.mixed",
        "best_five": "is_flush value_102",
        "declared_51": "declared_doubles no_double",
        "own_hand": "no_contest everyone_scores",
        "empty_stock": "no_contest everyone_scores",
        "winner_takes_all": "winner_takes_all own_counts_too loser_scores_nothing is_best not_best winner.lower"
        " winner.never_shared",
        "passing": "best_passed passers_not_added passer_keeps passer_outside winner.passed",
        "tie_with_caller": "winner.never_shared",
        "tie_of_challengers": "winner.never_shared",
        "race": "outcome.short outcome.lower outcome.reached outcome.too_soon",
        "playoff": "outcome.not_shared outcome.shared",
    },
    "wushiyi-fen": {
        "all_or_nothing": "refusals.take_count refusals.put_down_first refusals.swap_short",
        "wushiyi_always_draw": "allowed.missed.draw",
        "opening_draw": "allowed.missed.draw",
        "wushiyi_discard_joins": "discard_begins discard_joins",
        "knock_needs_flush": "refusals.knock_mixed",
        "even_51_waits": "refusals.knock_is_whole_turn",
        "wushiyi_card_values": "ace courts",
        "joker_is_highest": "joker_counts jokers_count joker_not_ace joker_not_ten joker.lower joker.same_points"
        " dry_jokers",
        "two_jokers": "two_aces",
        "joker_completes": "joker_joins",
        "knock_doubles": "knock_doubles value_not_doubled only_knocker_doubles",
        "knock_beaten": "beaten_not_zero minus_own",
        "others_score_own": "every_flush_scores only_knocker_loses",
        "no_pot": "no_challenges",
        "only_best_collects": "does_not_beat knock_winner.lower",
    },
    "thirty-one": {
        "thirty_one_card_values": "ace courts",
        "one_suit_counts": "all_three counting.mixed",
        "best_not_longest": "best_not_longest counting.lower",
        "best_three": "always_counts suit_adds_up counting.more",
        "thirty_one_pack": "no_jokers",
        "stock_or_upcard": "allowed.missed.draw allowed.missed.pickup",
        "not_straight_back": "refusals.straight_back",
        "pass_when_empty": "refusals.draw refusals.pass allowed.missed.pass allowed.missed.draw",
        "last_lap": "refusals.knock allowed.missed.draw allowed.missed.pickup",
        "any_hand_knocks": "allowed.missed.knock",
        "lowest_loses": "fates.lowest fates.not_lowest fates.knocker_lowest one_life never_regained",
        "tie_for_lowest": "fates.ties_lose fates.knocker_ties fates.ties_with_spared",
        "never_all_out": "fates.ties_lose fates.knocker_ties",
        "knocker_risk": "one_life",
    },
    "": {"card_values": "ace courts"},  # between games, any other slip is a habit from the wrong game
}


def missed_skill(game: str, asked: str, reason: Text) -> str:
    """The skill to revisit, after a question on the skill `asked` was marked wrong for this reason."""
    if not isinstance(reason, Message):
        return asked
    refusal = reason.params.get("reason")
    key = (refusal if isinstance(refusal, Message) else reason).key
    key = key.removeprefix("mistakes.").removeprefix("questions.")
    pointed_to = [skill for skill, keys in _REASONS.get(game, {}).items() if key in keys.split()]
    return pointed_to[0] if pointed_to and asked not in pointed_to else asked
