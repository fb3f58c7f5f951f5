"""What a theme can set."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cardlab.text.stock_names import BOTS

FILE = "theme.toml"
VERSION = 1
HEADER_PARTS = ("logo", "name", "place", "present", "language", "menu")
SCHEMES = ("auto", "light", "dark")
FONT_ENDINGS = (".woff2", ".woff", ".ttf", ".otf")


@dataclass(frozen=True)
class Theme:
    """Whatever is left empty is ours. Files go by their names in `folder`."""

    folder: Path = Path()
    # All that a reader reads, and so all that can be translated: "name", "footer", "links.1", "bots.fox" and so on.
    words: Mapping[str, str] = field(default_factory=dict)
    links: tuple[str, ...] = ()  # the addresses in the footer
    header: tuple[str, ...] = HEADER_PARTS
    logo: str = ""
    preview: str = ""
    card_back: str = ""  # a file, or a colour
    scheme: str = "auto"
    light: Mapping[str, str] = field(default_factory=dict)  # each colour is written as #rrggbb
    dark: Mapping[str, str] = field(default_factory=dict)
    fonts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # files and families, the best first
    corners: int | None = None  # their radius, in pixels

    @property
    def name(self) -> str:
        return self.words.get("name", "")

    @property
    def footer(self) -> str:
        return self.words.get("footer", "")

    @property
    def footer_links(self) -> list[tuple[str, str]]:
        """Each one's label and address."""
        return [(self.words[f"links.{number}"], address) for number, address in enumerate(self.links, 1)]

    @property
    def bots(self) -> dict[str, str]:
        """The name of each bot that has been given one."""
        return {bot: self.words[f"bots.{bot}"] for bot in BOTS if f"bots.{bot}" in self.words}

    @property
    def bots_by_entry(self) -> dict[str, str]:
        """The same, as `reworded` takes them."""
        return {BOTS[bot]: name for bot, name in self.bots.items()}


def is_font_file(font: str) -> bool:
    return font.lower().endswith(FONT_ENDINGS)
