"""What a notebook's cells showed when all of them were run. An exported page must show the same."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class CardWidget:
    """One that is an output in its own right, and not inside a box."""

    place: int  # among its cell's outputs
    line: int | None  # of the `display(...)` that showed it; 0 if that is not in the cell; None for the cell's value
    about: dict[str, Any]  # its "digest", "packages" and index "entry", and whatever else is known of it


@dataclass
class Shown:
    # In Jupyter's format. A card widget is a picture here, and a stock widget is as `pages/stock.py` takes it.
    outputs: list[dict[str, Any]] = field(default_factory=list)
    widgets: list[CardWidget] = field(default_factory=list)
    has_stock: bool = False
    failure: str = ""
    failing_line: int = 0

    @classmethod
    def in_trial(cls, part: dict[str, Any]) -> Shown:
        widgets = [CardWidget(len(part["outputs"]) - 1, None, part["widget"])] if "widget" in part else []
        return cls(part["outputs"], widgets)
