"""For groups with real packs: cards that sum up a turn, and a blank score sheet."""

from collections.abc import Sequence

from cardlab.errors import error
from cardlab.rules.base import Rules
from cardlab.text.messages import Text, say, sentences
from cardlab_widgets.classroom.paper.document import Printer
from cardlab_widgets.drawing.board import house_rules_in_force

_CARDS_ON_A_PAGE, _TALL_CARDS_ON_A_PAGE, _ROUNDS = 6, 4, 20


def summary_lines(rules: Rules) -> list[str]:
    """The key of each line of a game's turn summary. A line has two entries: a bold `lead`, and its `words`."""
    keys = [key.removesuffix(".words") for key in rules.own_words() if key.startswith("summary.")]
    return [key for key in keys if rules.entry(f"{key}.lead") and rules.entry(f"{key}.words")]


def summary_cards(rules: Rules, changes: Sequence[Text], printer: Printer) -> str:
    """`changes` states the house rules. A card that has them is taller, so fewer fit on the page."""
    if not (keys := summary_lines(rules)):
        raise error("not_offered.summary", game=rules.title)
    lines = ""
    for key in keys:
        lead, words = rules.say(f"{key}.lead"), rules.say(_words_under(rules, key))
        lines += f"<p><b>{printer.say('paper.lead', lead=lead)}</b> {printer.words(words)}</p>"
    lines += "".join(printer.paragraph(change, bold=True) for change in changes)
    card = f'<article class="summary"><h2>{printer.words(rules.title)}</h2>{lines}</article>'
    title, count = say("paper.cards_title", game=rules.title), _TALL_CARDS_ON_A_PAGE if changes else _CARDS_ON_A_PAGE
    return printer.document(title, f'<div class="grid">{card * count}</div>')


def _words_under(rules: Rules, key: str) -> str:
    """A line that a house rule would make untrue has another entry, named after that rule."""
    keys = [f"{key}.{name}" for name in rules.house_rules()]
    return next(filter(rules.entry, keys), f"{key}.words")


def score_sheet(rules: Rules, printer: Printer) -> str:
    blanks, title = "<td></td>" * rules.most_players, say("paper.scores_title", game=rules.title)
    rows = [printer.say("paper.names"), *map(str, range(1, _ROUNDS + 1))]
    table = "".join(f"<tr><th>{row}</th>{blanks}</tr>" for row in rows)
    how = sentences(
        [rules.say("paper.how_to_score", length=getattr(rules, rules.length)), *house_rules_in_force(rules)]
    )
    return printer.document(title, f"{printer.heading(title)}{printer.paragraph(how)}<table>{table}</table>")
