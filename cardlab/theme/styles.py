"""A theme as CSS, and in still pictures. Its variables are those that tokens.css falls back on."""

import re
from collections.abc import Callable
from zlib import crc32

from cardlab.art import restyled
from cardlab.theme.colours import COLOURS, palette
from cardlab.theme.files import back_address, check_files, font_address
from cardlab.theme.settings import Theme, is_font_file

_GENERIC = re.compile(r"(ui-)?(serif|sans-serif|monospace)|ui-rounded|system-ui|cursive|fantasy|-apple-system")
_LAST_RESORT = "system-ui,sans-serif"
# A heading's font is used as it is drawn, and is not made bolder.
_STYLES = {"text": "", "text_bold": "font-weight:700", "text_italic": "font-style:italic"}
_STYLES["headings"] = "font-weight:100 900"


def _quoted(words: str) -> str:
    """A CSS string that nothing in `words` can end, in a style sheet or in HTML."""
    return '"' + re.sub(r"[^\w .,:;/+=%-]", lambda sign: f"\\{ord(sign[0]):06x} ", words) + '"'


def _mark(theme: Theme) -> str:
    """Tells this theme from any other in the same page, as there may be in JupyterLab."""
    return str(crc32(ascii((theme.fonts, theme.light, theme.dark, theme.words)).encode()))


def _family(theme: Theme, key: str, place: int) -> str:
    return _quoted(f"cardlab {key} {place} {_mark(theme)}")


def font_stack(theme: Theme, key: str) -> str:
    """The value of `font-family` for "text" or "headings", or nothing if the theme leaves it open."""
    families = []
    for place, font in enumerate(theme.fonts.get(key, ())):
        is_keyword = _GENERIC.fullmatch(font.lower())
        families.append(_family(theme, key, place) if is_font_file(font) else font if is_keyword else _quoted(font))
    return ",".join([*families, _LAST_RESORT]) if families else ""


def font_faces(theme: Theme, address_of: Callable[[Theme, str], str] = font_address) -> str:
    """The rules that load the theme's font files. Bold and italic join the family of the text's first file."""
    first = next((place for place, font in enumerate(theme.fonts.get("text", ())) if is_font_file(font)), 0)
    rules = []
    for key, fonts in theme.fonts.items():
        for place, font in enumerate(fonts):
            if is_font_file(font) and (address := address_of(theme, font)):
                family = _family(theme, "text", first) if key.startswith("text_") else _family(theme, key, place)
                source = f"src:url({_quoted(address)});font-display:swap"
                rules.append(f"@font-face{{font-family:{family};{source};{_STYLES[key]}}}")
    return "".join(rules)


def _variables(theme: Theme) -> dict[str, str]:
    variables = {"font": font_stack(theme, "text"), "heading-font": font_stack(theme, "headings")}
    if theme.light or theme.dark:
        light, dark = palette(theme, "light"), palette(theme, "dark")
        variables |= {name.replace("_", "-"): f"light-dark({light[name]},{dark[name]})" for name in COLOURS}
    if theme.corners is not None:
        variables["radius"] = f"{theme.corners / 16}rem"
    if back := back_address(theme):
        variables |= {"back": f"url({_quoted(back)})", "our-back-position": "100vmax 100vmax"}
    return {name: value for name, value in variables.items() if value}


def _rule(theme: Theme, selector: str) -> str:
    declared = ";".join(f"--cl-theme-{name}:{value}" for name, value in _variables(theme).items())
    return declared and f"{selector}{{{declared}}}"


def page_css(theme: Theme) -> str:
    """For a page of the course, or for a shadow root that holds one of its widgets."""
    scheme = f"@media screen{{html.cl-site,html.cl-site .cl{{color-scheme:{theme.scheme}}}}}"
    return _rule(theme, ".cl-site,.cl") + scheme * (theme.scheme != "auto")


def notebook_css(theme: Theme) -> dict[str, str]:
    """The "css" for widgets in Jupyter. It holds only inside an element whose data-cl-theme is this "mark"."""
    check_files(theme)
    faces = font_faces(theme)
    mark = str(crc32(ascii((faces, _variables(theme))).encode()))
    return {"mark": mark, "css": faces + _rule(theme, f'[data-cl-theme="{mark}"]')}


def themed_picture(picture: str, theme: Theme) -> str:
    """One of our still pictures, with the theme's table, card back and font. An image can load no font file."""
    scheme = "dark" if theme.scheme == "dark" else "light"
    table = palette(theme, scheme)["table"] if "table" in {*theme.light, *theme.dark} else ""
    back = back_address(theme) if 'id="cl-back"' in picture else ""
    return restyled(picture, table, font_stack(theme, "text"), back)
