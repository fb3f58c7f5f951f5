"""TeX as MathML, which a browser draws with no script."""

import re
from collections.abc import Sequence
from html import escape, unescape
from typing import NamedTuple

from math_core import LatexToMathML

# What JupyterLab's MathJax takes and math-core does not, each with a spelling that math-core has.
_SIZES = "tiny|scriptsize|footnotesize|small|normalsize|large|Large|LARGE|huge|Huge"
_RESPELLINGS = {
    r"\\(begin|end)\{split\}": r"\\\1{aligned}",
    r"\\(begin|end)\{displaymath\}": r"\\\1{equation*}",
    r"\\begin\{eqnarray\*?\}": r"\\begin{darray}{rcl}",
    r"\\end\{eqnarray\*?\}": r"\\end{darray}",
    r"\\[hm]box\b": r"\\text",
    r"\\(begin|end)\{smallmatrix\}": r"\\\1{matrix}",
    r"\\cr\b": r"\\\\",
    r"\\hspace\*": r"\\hspace",
    r"\\ref\b": r"\\eqref",
    rf"\\(require|vspace)\{{[^{{}}]*\}}|\\(hfill|smash|{_SIZES})\b": "",
    r"\\newcommand\s*\{?(\\[A-Za-z]+)\}?": r"\\providecommand{\1}{}\\renewcommand{\1}",
    r"\\DeclareMathOperator\*?\{(\\[A-Za-z]+)\}\{([^{}]*)\}": r"\\def\1{\\operatorname{\2}}",
}
_MACROS = {
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "pmb": r"\boldsymbol{#1}",
    **{name: rf"\begin{{{name}}}#1\end{{{name}}}" for name in ("matrix", "pmatrix", "cases")},
    **dict.fromkeys(("dotsc", "dotso"), r"\ldots"),
}
_TEXT = re.compile(r"(\\text(?:rm|bf|it|tt|sf)?)\s*\{([^{}]*)\}")


class Formula(NamedTuple):
    tex: str
    is_display: bool


class Typeset(NamedTuple):
    html: str  # the formula; or its TeX, if there is a fault
    fault: str = ""


def typeset(formulas: Sequence[Formula]) -> list[Typeset]:
    """All of a page's formulas at once, since they share their macros and their equations' numbers."""
    converter = LatexToMathML(
        macros=_MACROS, global_group=True, continue_on_error=True, allow_unreliable_rendering=True, id_prefix="eq-"
    )
    drawn = converter.convert_all([(_respelled(tex), is_display) for tex, is_display in formulas])
    return [_framed(formula, html) for formula, html in zip(formulas, drawn, strict=True)]


def _respelled(tex: str) -> str:
    for pattern, spelling in _RESPELLINGS.items():
        tex = re.sub(pattern, spelling, tex)
    tex = _TEXT.sub(_as_words, tex)
    environments = r"\\begin\{(\w+\*?)\}.*?\\end\{\1\}|\\(substack|p?matrix|cases)\{.*\}"
    outside = re.sub(environments, "", tex, flags=re.DOTALL)
    if r"\tag" in outside:
        return f"\\begin{{gather*}}{tex}\n\\end{{gather*}}"
    tex = re.sub(r"\\label\{[^{}]*\}", "", tex) if r"\label" in outside else tex  # it has no number to name
    return f"\\begin{{gathered}}{tex}\n\\end{{gathered}}" if "\\\\" in outside else tex


def _as_words(found: re.Match[str]) -> str:
    """In MathJax's text, signs such as # and % are only signs, and a pair of dollars holds a formula."""
    pieces = re.split(r"(?<!\\)\$(.+?)\$", found[2])
    pieces[::2] = [found[1] + "{" + re.sub(r"(?<!\\)([%&_]|#(?!\d))", r"\\\1", words) + "}" for words in pieces[::2]]
    return "{" + "".join(pieces) + "}" if len(pieces) > 1 else pieces[0]


def _framed(formula: Formula, html: str) -> Typeset:
    if html.startswith("<math"):
        html = html.replace('<mo stretchy="true">\u0332', '<mo class="site-line">\u0332')  # Chrome will not stretch it
        return Typeset(f'<span class="site-formula" tabindex="0">{html}</span>' if formula.is_display else html)
    reason = re.search(r'title="(?:\d+: )?([^"]*)"', html)
    return Typeset(f'<code class="site-tex">{escape(formula.tex)}</code>', unescape(reason[1] if reason else html))
