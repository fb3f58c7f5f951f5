"""How house rules bear on the skills."""

# Each skill whose title or wording a house rule makes untrue, with that rule.
OVERRULED_BY = {
    "layout_of_five": "take_five",
    "family_five": "take_five",
    "tie_with_caller": "challenger_wins_ties",
    "who_would_call": "min_call",
    "joker_is_highest": "zero_jokers",
    "two_jokers": "zero_jokers",
    "joker_needs_one_suit": "short_flushes",
    "best_suit_scores": "short_flushes",
    "no_three_of_a_kind": "three_of_a_kind",
    "tie_for_lowest": "knocker_risk",
}
# A skill that has a house rule's name is asked with its own lesson. It also takes the place of these in theirs.
STAND_INS = {
    "joker_is_highest": "zero_jokers",
    "joker_needs_one_suit": "short_flushes",
    "no_three_of_a_kind": "three_of_a_kind",
    "tie_for_lowest": "knocker_risk",
}
# The skills that set up their cards to suit the rules in force.
ADAPTS = frozenset({"race", "playoff", "race_to_1000", "fewer_jokers", "knocker_risk", "min_call"})
NAMES_THE_TARGET = frozenset({"race", "race_to_1000"})
