"""A theme's colours, with those that it leaves out filled in, and how well they can be read on one another."""

from collections.abc import Mapping

from cardlab.theme.settings import Theme

WHITE, BLACK = "#ffffff", "#000000"
READABLE = 4.5  # the least contrast that WCAG AA allows for text
COLOURS = ("page", "surface", "text", "accent", "on_accent", "table", "highlight")
# As in tokens.css.
OURS = {
    "light": dict(zip(COLOURS, ("#f6f2e9", "#fffdf8", "#1f2524", "#14664e", WHITE, "#1b6a53", "#ffd571"), strict=True)),
    "dark": dict(
        zip(COLOURS, ("#14181a", "#1e2427", "#eceae3", "#6fd3ae", "#0c231b", "#175744", "#ffd571"), strict=True)
    ),
}
SOFT = 0.74  # how much of the text's colour is in quieter text, as in tokens.css


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def mix(colour: str, share: float, rest: str) -> str:
    pairs = zip(_channels(colour), _channels(rest), strict=True)
    return "#" + bytes(round(first * share + second * (1 - share)) for first, second in pairs).hex()


def _luminance(colour: str) -> float:
    levels = (channel / 255 for channel in _channels(colour))
    red, green, blue = (level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4 for level in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _ink_for(ground: str) -> str:
    return max(WHITE, BLACK, key=lambda ink: contrast(ink, ground))


def readable_on(ground: str, colour: str, least: float = READABLE) -> str:
    """The colour, made just as much lighter or darker as it must be."""
    shades = (mix(_ink_for(ground), step / 20, colour) for step in range(21))
    return next((shade for shade in shades if contrast(shade, ground) >= least), _ink_for(ground))


def palette(theme: Theme, scheme: str) -> dict[str, str]:
    """Every colour of the "light" or "dark" scheme. What only the other one sets is carried over, if it can be."""
    own, other = (theme.light, theme.dark) if scheme == "light" else (theme.dark, theme.light)
    colours = OURS[scheme] | _only(other, "table", "highlight") | _surface_for(own) | dict(own)
    if "accent" in other and "accent" not in own:
        colours["accent"] = readable_on(colours["surface"], other["accent"], least=6)
    if "on_accent" not in own and colours["accent"] != OURS[scheme]["accent"]:
        colours["on_accent"] = _ink_for(colours["accent"])
    return colours


def _only(colours: Mapping[str, str], *names: str) -> dict[str, str]:
    return {name: colours[name] for name in names if name in colours}


def _surface_for(own: Mapping[str, str]) -> dict[str, str]:
    """A surface to go with the theme's page: a little lighter."""
    if "page" not in own:
        return {}
    return {"surface": mix(WHITE, 0.6 if _ink_for(own["page"]) == BLACK else 0.05, own["page"])}
