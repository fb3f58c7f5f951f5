"""The ladder: choosing a bot to play one against one, and what is said when that game ends."""

from cardlab import Game
from cardlab.rules.base import Rules
from cardlab.rules.register import GAMES
from cardlab.strategy.rollout import find_rollout
from cardlab.text.messages import Text, say
from cardlab_widgets.core.handlers import HandlesEvents, on
from cardlab_widgets.core.profile import Profile
from cardlab_widgets.core.scene import Button, Event, Panel, Scene, choice, switch
from cardlab_widgets.core.scene.ladder import Rung
from cardlab_widgets.drawing.set_up import house_rule_controls
from cardlab_widgets.tables.bot_table import add_feedback
from cardlab_widgets.tables.cast import RIVALS, motto, rival_name
from cardlab_widgets.tables.ladder_record import LadderRecord
from cardlab_widgets.tables.levels import rungs_of


class Ladder(HandlesEvents):
    """No rung is locked. Until the reader picks one, it offers the one above the highest that they have beaten."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.pick: str | None = None

    def picked(self, rules: Rules) -> str:
        rungs, record = rungs_of(rules), self._profile.read(LadderRecord)
        if self.pick in rungs:
            return self.pick
        beaten = [place for place, rung in enumerate(rungs) if record.tally(rules.name, rung).wins]
        return rungs[min(max(beaten, default=-1) + 1, len(rungs) - 1)]

    def draw(self, rules: Rules, coached: bool, warning: Text | None, more: list[Button]) -> Scene:
        """The `warning` goes on the button that deals, and `more` buttons go after it."""
        record, picked, levels = self._profile.read(LadderRecord), self.picked(rules), rungs_of(rules)
        rungs = [_draw_rung(record, rules, level) for level in levels]
        start = Button(name="start", label=say("ladder.start", name=rival_name(picked)), look="main")
        if warning:
            start["detail"] = warning
        games = choice(
            "ladder-game", say("table.play.game"), rules.name, {n: game().title for n, game in GAMES.items()}
        )
        rivals = choice("rung", say("ladder.rivals"), picked, {level: rival_name(level) for level in levels})
        coach = [switch("second-thought", say("coach.second_thought"), coached)] if find_rollout(rules) else []
        beaten = sum(rung["beaten"] for rung in rungs)
        key = "fresh" if not beaten else "all_beaten" if beaten == len(rungs) else "under_way"
        return Scene(
            label=say("ladder.title"),
            prompt=say(f"ladder.prompts.{key}", beaten=beaten, total=len(rungs)),
            panels=[
                Panel(controls=[rivals], rungs=rungs, buttons=[start, *more]),
                Panel(controls=[games], note=rules.say("blurb") if rules.entry("blurb") else ""),
                Panel(controls=coach, buttons=[Button(name="set-up", label=say("ladder.own_table"))]),
                Panel(title=say("table.play.house_rules"), controls=house_rule_controls(rules)),
            ],
        )

    @on("rung")
    def _pick_rung(self, event: Event) -> None:
        self.pick = str(event.value)


def _draw_rung(record: LadderRecord, rules: Rules, level: str) -> Rung:
    (wins, losses), character, rungs = record.tally(rules.name, level), RIVALS[level], rungs_of(rules)
    return Rung(
        face=character,
        rank=say("ladder.rank", number=rungs.index(level) + 1, total=len(rungs)),
        motto=motto(character),
        habit=say(f"cast.{character}.habit"),
        record=say("ladder.record" if wins or losses else "ladder.no_record", wins=wins, losses=losses),
        tally=say("ladder.tally", wins=wins, losses=losses) if wins or losses else "",
        beaten=wins > 0,
    )


def buttons_after_duel(game: Game, rung: str) -> list[Button]:
    rungs = rungs_of(game.rules)
    again = Button(name="again", value=rung, label=say("table.play.again"))
    if game.winner != 0 or rung not in rungs[:-1]:
        again["look"] = "main"
        return [again]
    above = rungs[rungs.index(rung) + 1]
    return [Button(name="climb", value=above, label=say("ladder.next", name=rival_name(above)), look="main"), again]


def tell_record(scene: Scene, record: LadderRecord, game: Game, rung: str, id: int) -> None:
    """Say how the reader now stands against the bot."""
    won, name, (wins, losses) = game.winner == 0, rival_name(rung), record.tally(game.name, rung)
    counted = record.outcome(game.name, rung, id)
    lines: list[Text] = []
    if counted is not None and counted != won:
        lines.append(say(f"ladder.counted_as.{'win' if counted else 'loss'}"))
    elif counted and rung == rungs_of(game.rules)[-1]:
        lines.append(say("ladder.top"))
    lines.append(say("ladder.record_against", name=name, wins=wins, losses=losses))
    add_feedback(scene, "right" if won else "info", lines)
