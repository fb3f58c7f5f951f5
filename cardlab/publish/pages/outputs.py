"""What a code cell shows, as HTML. It is the same whether the cell ran in a visitor's kernel or during an export."""

import json
import re
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any, NamedTuple
from urllib.parse import quote

from cardlab.publish.pages.links import Links
from cardlab.publish.pages.markdown import markdown_html
from cardlab.publish.pages.prose import let_scroll, parse, typeset_in
from cardlab.publish.pages.stock import STOCK, draw_stock
from cardlab.text.messages import text

Bundle = Mapping[str, Any]  # one of a cell's outputs, in Jupyter's format
_PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
_LONG = 2000  # characters, beyond which a text scrolls in a box
_ANSI = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


class Drawn(NamedTuple):
    html: str
    faults: list[str]  # dead links, missing pictures and formulas that will not typeset


def draw_outputs(outputs: Iterable[Bundle], links: Links, has_kernel: bool = False) -> Drawn:
    """With a kernel, widgets and scripts are left for Voila's front end. Tracebacks and warnings are never shown."""
    parts: list[str] = []
    faults: list[str] = []

    def draw_inner(inner: Iterable[Bundle]) -> str:
        faults.extend((drawn := draw_outputs(inner, links)).faults)
        return drawn.html

    for output in _joined(outputs):
        data = output.get("data", {})
        if output["output_type"] == "error":
            words = text("site.broken" if has_kernel else "prose.failed")
            parts.append(f'<p class="site-broken" role="alert">{escape(words)}</p>')
        elif output["output_type"] == "stream":
            parts.append(_text(output["text"]))
        elif has_kernel and _needs_front_end(data):
            trusted = json.dumps({**output, "trusted": True}).replace("<", "\\u003c")
            parts.append(f'<script type="application/vnd.voila.cell-output+json">{trusted}</script>')
        elif STOCK in data:
            parts.append(draw_stock(data[STOCK], draw_inner))
        elif html := _marked_up(data):
            soup = parse(html)
            faults += [*links.mend(soup, {}, may_embed=True), *(fault for _, fault in typeset_in({0: soup}))]
            let_scroll(soup)
            parts.append(f'<div class="site-output">{soup.decode()}</div>')
        elif kind := next((kind for kind in _PICTURES if kind in data), None):
            parts.append(_picture(kind, output))
        elif "application/json" in data:
            parts.append(_text(json.dumps(data["application/json"], indent=2, ensure_ascii=False)))
        elif "text/plain" in data:
            parts.append(_text("".join(data["text/plain"])))
    return Drawn("".join(parts), faults)


def _joined(outputs: Iterable[Bundle]) -> list[Bundle]:
    """A kernel sends what is printed in pieces, which may end in the middle of a line."""
    joined: list[Bundle] = []
    for output in outputs:
        if output["output_type"] != "stream":
            joined.append(output)
        elif output["name"] == "stdout":
            before = joined.pop()["text"] if joined and joined[-1]["output_type"] == "stream" else ""
            joined.append({**output, "text": before + "".join(output["text"])})
    return joined


def _needs_front_end(data: Bundle) -> bool:
    """Widgets, and the charts of libraries that draw in the browser."""
    is_special = any(kind.startswith(("application/vnd.", "application/javascript")) for kind in data)
    return is_special or "<script" in "".join(data.get("text/html", ""))


def _marked_up(data: Bundle) -> str:
    if "text/html" in data:
        return "".join(data["text/html"])
    if "text/markdown" in data:
        return markdown_html("".join(data["text/markdown"]))
    if latex := "".join(data.get("text/latex", "")):
        is_delimited = "$" in latex or latex.lstrip().startswith(r"\begin")
        return markdown_html(latex.strip() if is_delimited else f"$${latex}$$")
    return ""


def _text(words: str) -> str:
    """As a terminal leaves it: a carriage return starts its line again."""
    lines = _ANSI.sub("", words).removesuffix("\n").split("\n")
    words = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)
    is_long = len(words) > _LONG or len(lines) > 30
    classes = "site-output site-long" if is_long else "site-output"
    # It may scroll, so the keyboard must be able to reach it.
    return f'<pre class="{classes}" tabindex="0">{escape(words)}</pre>' if words.strip() else ""


def _picture(kind: str, output: Bundle) -> str:
    content, metadata = "".join(output["data"][kind]), output.get("metadata", {})
    about = metadata | metadata.get(kind, {})
    source = f"data:{kind},{quote(content)}" if kind == "image/svg+xml" else f"data:{kind};base64,{content.strip()}"
    plain = "".join(output["data"].get("text/plain", ""))
    # "<Figure size 640x480 with 1 Axes>" and its like tell a listener nothing.
    words = about.get("alt") or (text("prose.picture") if re.match(r"<Figure|<[\w.]+ (object|at)", plain) else plain)
    size = "".join(f' {name}="{escape(str(about[name]))}"' for name in ("width", "height") if name in about)
    # A plot's ink was chosen for one colour of paper, whatever the page's. Our own cards suit both.
    paper = (
        "" if "#cl-" in content else f' data-paper="{"dark" if about.get("needs_background") == "dark" else "light"}"'
    )
    return f'<div class="site-output"><img src="{escape(source)}" alt="{escape(words)}"{size}{paper}></div>'
