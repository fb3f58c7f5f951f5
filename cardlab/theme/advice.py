"""What `cardlab check` says of a theme that works, but may not do what its writer wants."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from cardlab.text.messages import Text, say, text
from cardlab.text.stock_names import BOTS
from cardlab.theme.colours import READABLE, SOFT, WHITE, contrast, mix, palette, readable_on
from cardlab.theme.settings import FILE, Theme

# What no theme can change: words on the table and on a highlight, and those about a wrong answer.
_ON_TABLE, _ON_HIGHLIGHT, _WRONG = WHITE, "#1c2230", {"light": "#b02231", "dark": "#ff9d9d"}
_LARGE_READABLE = 3  # for a highlight on the table, which is a frame, a mark or a large word
_NEAR_NAMES = {FILE, f"{FILE}.txt", "theme.txt", "themes.toml", "theme.yaml", "theme.yml"}


def warnings(folder: Path, theme: Theme, sources: Mapping[str, str]) -> list[str]:
    """Lines for the terminal. `sources` is all that is written in each notebook, by its file's name."""
    if not (folder / FILE).exists():
        strays = sorted(path for path in folder.iterdir() if path.name.lower() in _NEAR_NAMES)
        return [text("theme.warnings.stray", path=path, name=FILE) for path in strays]
    schemes = ("light", "dark") if theme.scheme == "auto" else (theme.scheme,)
    found = [warning for scheme in schemes for warning in _poor_contrasts(theme, scheme)]
    found += _old_names(theme, sources)
    return [text("theme.warning", path=folder / FILE, warning=warning) for warning in found]


def _poor_contrasts(theme: Theme, scheme: str) -> Iterator[Text]:
    colours = palette(theme, scheme)
    pairs = [(ink, ground) for ink in ("text", "accent") for ground in ("page", "surface")]
    poor = set()
    for ink, ground in (*pairs, ("on_accent", "accent"), ("highlight", "table")):
        least = _LARGE_READABLE if ink == "highlight" else READABLE
        if ink not in poor and contrast(colours[ink], colours[ground]) < least:
            poor.add(ink)
            yield _warning("pair", scheme, colours[ink], colours[ground], least, ink=ink, ground=ground)
    soft = mix(colours["text"], SOFT, colours["surface"])
    grounds = sorted((colours["page"], colours["surface"]), key=lambda ground: contrast(soft, ground))
    if "text" not in poor and contrast(soft, grounds[0]) < READABLE:
        yield _warning("soft", scheme, soft, grounds[0])
    if contrast(_WRONG[scheme], colours["surface"]) < READABLE:
        yield _warning(f"wrong_{scheme}", scheme, _WRONG[scheme], colours["surface"])
    for ground, ink in (("table", _ON_TABLE), ("highlight", _ON_HIGHLIGHT)):
        if contrast(ink, colours[ground]) < READABLE:
            yield _warning(ground, scheme, colours[ground], ink)


def _warning(key: str, scheme: str, colour: str, against: str, least: float = READABLE, **names: str) -> Text:
    ratio = f"{int(contrast(colour, against) * 10) / 10}"  # rounded down, so that it never seems to be enough
    better = readable_on(against, colour, least)
    return say(f"theme.warnings.{key}", scheme=scheme, ratio=ratio, least=str(least), better=better, **names)


def _old_names(theme: Theme, sources: Mapping[str, str]) -> Iterator[Text]:
    """A theme renames the bots in widgets. It does not rewrite anybody's prose."""
    for bot, name in theme.bots.items():
        ours = text(BOTS[bot])
        files = [file for file, source in sources.items() if re.search(rf"\b{ours}\b", source)]
        if files and not any(ours in new for new in theme.bots.values()):
            yield say("theme.warnings.old_name", ours=ours, name=name, files=files)
