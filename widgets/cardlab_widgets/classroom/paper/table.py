"""The cards of a question, as they are printed."""

from cardlab.text.messages import Text, say
from cardlab_widgets.classroom.paper.document import Printer
from cardlab_widgets.core.scene.board import Board, Place, Row


def print_table(board: Board, printer: Printer) -> str:
    """Hands that are face down are left out. A line then gives the order of play."""
    seats = board.get("seats", [])
    shown = [seat for seat in seats if seat["cards"] and seat["cards"][0]["card"]]
    parts = [_row(seat, _notes(seat, board), printer) for seat in shown]
    middle = [board["layout"]] if "layout" in board and shown else []
    parts += [
        _row(row, [] if row["cards"] else [say("view.empty")], printer) for row in [*middle, *board.get("rows", ())]
    ]
    if len(shown) < len(seats):
        names = " → ".join(printer.words(seat["label"]) for seat in seats)
        parts.insert(0, f"<p>{printer.say('paper.order')} {names}</p>")
    if middle:
        parts.append(printer.paragraph(say("paper.stock", count=board["stock"])))
    return "".join(parts)


def _notes(seat: Place, board: Board) -> list[Text]:
    notes = [*seat["tags"], seat.get("note", "")]
    if "bus" in board:
        notes.append(say(f"paper.bus.{board['bus']['riders'][seat['seat']][1]}"))
    elif "total" in seat:
        notes.append(say("paper.lives" if "pennies" in seat else "paper.total", total=seat["total"]))
    if "gain" in seat:
        notes.append(say("paper.gain", gain=seat["gain"]))
    return [note for note in notes if note]


def _row(row: Row, notes: list[Text], printer: Printer) -> str:
    cards = "".join(
        f'<svg viewBox="0 0 100 140" role="img" aria-label="{face["card"]}"><use href="#cl-{face["card"]}"/></svg>'
        for face in row["cards"]
    )
    label = f"<b>{printer.words(row['label'])}</b><br>{printer.say('words.comma').join(map(printer.words, notes))}"
    return f'<div class="row"><span>{label}</span><div>{cards}</div></div>'
