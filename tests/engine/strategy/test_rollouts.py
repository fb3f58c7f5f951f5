"""The rollout must play and score exactly as the engine and the steady bot do."""

from cardlab import Game
from cardlab.bitmasks import BIT, CARD, cards_of, mask_of
from cardlab.bots import make_bot
from cardlab.chance import Chance
from cardlab.strategy.rollout import rollout_of
from cardlab.strategy.sampling import Sampler
from tests.engine.tables import every_table

THRESHOLDS = {5: [0, 0, 36, 42, 47, 51], 3: [15, 22, 27, 31]}


def follow(game, first, log, bots):
    """Play the round out on the engine, drawing the cards that the rollout drew."""
    drawn = [CARD[card] for card, _ in log if card]
    stock = (*drawn, *(card for card in game.stock if card not in drawn))
    game.rounds[-1].states[-1] = game.state._replace(stock=stock)
    game.play(first)
    while game.to_move is not None:
        game.play(bots[game.to_move].choose(game.view(game.to_move)))


@every_table
def test_any_move_from_any_moment_plays_out_to_the_engines_points(name, players, options):
    chance, compared = Chance(name, players, *options), 0
    for seed in range(12):
        game = Game(name, players, seed=seed, **options)
        choices = THRESHOLDS[game.rules.hand_size]
        styles = [(chance.choice(choices), chance.choice(choices)) for _ in game.hands]
        bots = [make_bot("steady", call_at=call, challenge_at=challenge) for call, challenge in styles]
        while game.to_move is not None:
            view = game.view(game.to_move)
            if chance.fraction() < 0.1 or view.phase in ("answer", "declare"):
                world, first, log, twin = Sampler(view).world(chance), chance.choice(view.legal_moves), [], game.copy()
                world.hands, world.stock = list(map(mask_of, game.hands)), [BIT[card] for card in game.stock]
                world.styles = [bot.style(game.rules, players) for bot in bots]
                points = rollout_of(game.rules).play_out(world, first, log)
                follow(twin, first, log, bots)
                assert points == twin.result.points, twin.record()
                compared += 1
            game.play(bots[game.to_move].choose(view))
    assert compared


@every_table
def test_a_sketched_deal_is_one_that_the_engine_could_make_and_scores_the_same(name, players, options):
    rules, bots = Game(name, players, **options).rules, [make_bot("steady")] * players
    for seed in range(8):
        world, log = rollout_of(rules).deal(Chance(seed), [bots[0].style(rules, players)] * players, seed % players), []
        points = rollout_of(rules).play_out(world, None, log)
        stock, layout = [CARD[card] for card in world.stock], cards_of(world.layout)
        hands = list(map(cards_of, world.hands))
        game = Game.position(name, hands, layout=layout, stock=stock, to_move=world.seat, **options)
        assert list(map(len, game.hands)) == list(map(len, Game(name, players, starter=world.seat).hands))
        if game.to_move is not None:
            follow(game, bots[0].choose(game.view(world.seat)), log, bots)
        assert points == game.result.points
