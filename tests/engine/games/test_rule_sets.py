import pytest

from cardlab import CardlabError, Game, register_game
from cardlab.games import Chinese51, ThirtyOne


def test_fujian_is_mcleods_account():
    options = Chinese51().with_rule_set("fujian").options()
    hands = ["AH KH QH JH 7H", "AD KD 9D 8D 7D", "AS KS QS JS 7S", "AC KC QC JC 8C"]
    game = Game.position("chinese-51", hands, layout="2C 3C 4C 5C 6C", stock="2S", **options)
    assert "take" in {move.kind for move in game.legal_moves()}
    for move in ("call", "pass", "challenge", "pass"):
        game.play(move)
    assert game.result.points == [0, 45, 96, 49]


def test_a_set_decides_only_the_options_that_sets_mention():
    rules = Chinese51(target=150, min_call=42, take_five=True)
    assert (rules.rule_set, ThirtyOne(knocker_risk=True).rule_set) == (None, "standard")
    assert rules.with_rule_set("standard") == Chinese51(target=150, min_call=42)
    assert rules.with_rule_set("fujian").rule_set == "fujian"
    with pytest.raises(CardlabError, match=r"no set of rules called 'Fujian'\. It has standard and fujian"):
        rules.with_rule_set("Fujian")


def test_a_variant_has_only_the_sets_that_it_declares_and_need_not_word_them():
    class Plain(ThirtyOne):
        name = "plain"
        rule_sets = {"grandmas": {"knocker_risk": True}}  # noqa: RUF012

    class Variant(Chinese51):
        name = "variant"

    rules = register_game(Plain)()
    assert (Variant.rule_set_names(), rules.rule_set_names()) == (["standard"], ["standard", "grandmas"])
    assert str(rules.rule_set_words("grandmas", "short")) == "Grandmas rules"
    assert str(rules.rule_set_words("grandmas", "about")) == str(rules.option_words("knocker_risk", "in_force"))


@pytest.mark.parametrize(
    ("sets", "fault"),
    [
        (["home"], "must give each set’s options"),
        ({"standard": {"take_five": True}}, "must give each set’s options"),
        ({"home": {"take_six": True}}, "must give each set’s options"),
        ({"home": {"take_five": 3}}, "take_five must be"),
        ({"home": {"take_five": False}}, "'home' is the same as 'standard'"),
    ],
)
def test_faulty_sets_are_refused(sets, fault):
    with pytest.raises(CardlabError, match=fault):
        register_game(type("Home", (Chinese51,), {"name": "home", "rule_sets": sets}))
