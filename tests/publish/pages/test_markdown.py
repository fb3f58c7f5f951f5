"""A Markdown cell is published as JupyterLab shows it."""

import pytest

from tests.publish.pages.published import Published


@pytest.mark.parametrize(
    ("source", "formulas"),
    [
        (r"Orders: $4*3*2$. Suits: $\{S, H\}$.", ["4∗3∗2", "{S,H}"]),
        (r"\\(a_1\\) and \\[b_1\\] and $ c $ and 2$\times$3", ["a1", "b1", "c", "×"]),
        ("So\n$$\na\n+ b\n- c\n$$\nends.", ["a+b−c"]),
        ("| x | y |\n|---|---|\n| $P(A|B)$ | 2 |", ["P(A|B)"]),
        ("<div class='alert'>\n$a<b$ and $c>d$\n</div>", ["a<b", "c>d"]),
        ("> $$a\n> = b$$", ["a=b"]),
        ("\\begin{align*}\na &= b \\\\\nc &= d\n\\end{align*}", ["a=bc=d"]),
        (r"$\newcommand{\R}{r}\DeclareMathOperator{\V}{V}$ then $\R$", ["", "r"]),
        (r"$\mbox{#of $n$}$ $\begin{eqnarray}a&=&b\end{eqnarray}$ $$x\tag{7}$$", ["#of\xa0n", "a=b", "x(7)"]),
        (r"Bet $5 or $10, with chance $p$. It costs \$1 or \$2.", ["p"]),
        ("`$a$` and\n\n```sh\n$b$\n```\n\n    $c$\n\n[x](https://example.org/$d$)", []),
        ("One $ here.\n\nAnd one $ there.", []),
    ],
)
def test_formulas_are_typeset_and_other_dollars_are_not(tmp_path, source, formulas):
    page = Published(tmp_path, source)
    assert (page.all("math"), page.faults) == (formulas, [])
    assert "\ufdd0" not in str(page.main)


def test_code_and_descriptions_keep_their_dollars(tmp_path):
    page = Published(tmp_path, "    echo $a $b\n\n![$x<1$](data:image/png,)")
    assert (page.all("pre"), page.all("img", "alt")) == (["echo $a $b\n"], ["$x<1$"])


def test_two_lines_of_one_formula_are_two_rows(tmp_path):
    assert Published(tmp_path, r"$$a = 1 \\ b = 2$$").all("mtr") == ["a=1", "b=2"]


def test_a_formula_that_will_not_typeset_is_shown_as_typed_and_reported_by_its_cell(tmp_path):
    page = Published(tmp_path, "# A", ">>> 1", r"$\frak{1}{<b>}\oops$ and $\frac{1}{2$ but $x$")
    assert (page.all(".site-tex"), page.all("math")) == ([r"\frak{1}{<b>}\oops", r"\frac{1}{2"], ["x"])
    assert [fault.partition(" will not")[0] for fault in page.faults] == [
        r"a.ipynb, Markdown cell 2: the formula \frak{1}{<b>}\oops",
        r"a.ipynb, Markdown cell 2: the formula \frac{1}{2",
    ]


def test_a_link_to_an_equation_may_come_before_it(tmp_path):
    page = Published(tmp_path, r"See $\eqref{e:1}$.", r"\begin{equation}x\label{e:1}\end{equation}")
    assert (page.all("a"), page.faults) == (["(1)"], [])
    assert page.all("a", "href") == ["#" + anchor for anchor in page.all("math [id]", "id")]


def test_addresses_are_links_but_names_of_files_are_not(tmp_path):
    page = Published(tmp_path, "See https://example.org/a_b_c, www.example.org/x. Or me@example.org, not game.py.")
    assert page.all("a", "href") == ["https://example.org/a_b_c", "https://www.example.org/x", "mailto:me@example.org"]


@pytest.mark.parametrize(
    ("source", "urls"),
    [
        ('"https://example.org/a" or <b>https://example.org/b</b>', ["https://example.org/a", "https://example.org/b"]),
        ("网址：https://example.org/a （www.example.org）", ["https://example.org/a", "https://www.example.org"]),
        ("见https://example.org/a，然后", ["https://example.org/a"]),
        ("(https://example.org/a_(b))", ["https://example.org/a_(b)"]),
        ("**https://example.org/__init__.py**", ["https://example.org/__init__.py"]),
        ("https://example.org/?a=1&b=2", ["https://example.org/?a=1&b=2"]),
        ("first_last@example.org", ["mailto:first_last@example.org"]),
        ("[see *https://example.org/a*](https://example.org/b)", ["https://example.org/b"]),
        ("<a href='https://example.org/b'>https://example.org/a</a>", ["https://example.org/b"]),
        ("<a id='x'></a> `https://example.org/a` https://example.org/b", ["https://example.org/b"]),
    ],
)
def test_bare_url_is_linked_once_in_any_context(tmp_path, source, urls):
    assert Published(tmp_path, source).all("a[href]", "href") == urls


def test_tasks_have_boxes_with_labels_and_code_is_coloured(tmp_path):
    page = Published(tmp_path, "- [ ] deal\n- [x] ~~draw~~\n\n```python\nif 1 < 2: pass\n```\n```odd\n<b>\n```")
    assert page.all("label > input[type=checkbox]", "checked") == [None, "checked"]
    assert (page.all("s"), page.all(".code-k"), page.all("pre")[1]) == (["draw"], ["if", "pass"], "<b>\n")


def test_html_can_neither_act_on_the_page_nor_swallow_the_next_cell(tmp_path):
    unruly = (
        "<script>x()</script><style>p{}</style><div onclick='x()' style='background:url(//a.example/b)'><![ x]>open"
    )
    page = Published(tmp_path, unruly, "</div></main>\n\n[next](javascript:x())")
    assert [part.decode_contents().strip() for part in page.main.select("main > .site-prose")] == [
        "<div>open</div>",
        "<p><a>next</a></p>",
    ]


@pytest.mark.parametrize(
    ("heading", "fragment"),
    [
        ("## Scoring a hand", "Scoring-a-hand"),
        ("# What's a **flush**?", "What's-a-flush?"),
        ("## What's a flush?", "whats-a-flush"),
        ("## 计分 规则", "%E8%AE%A1%E5%88%86-规则"),
        ("## With A♠ and $n$", "With-A♠-and-$n$"),
        ("## Main", "Main"),
        ("<a name='s'></a>\n## Scoring", "s"),
        ("<a id='main'></a>\n\n## Scoring", "main"),
    ],
)
def test_a_link_leads_to_its_heading(tmp_path, heading, fragment):
    page = Published(tmp_path, f"[Go](#{fragment})", heading)
    target = page.main.find(id=page.all("a[href]", "href")[0][1:])
    assert page.faults == []
    assert target["id"] != "main"
    assert {target.name, target.parent.name} & {"h1", "h2"}


def test_a_heading_does_not_take_an_exercises_anchor(tmp_path):
    exercise = {"picture": "<svg/>", "text": "<exercise cardlab/Week 1/count\n>"}
    cells = ("[a](#Count) [b](#count) [c](#cell-1) [d](#cell-2)", "## Count", ">>> x")
    page = Published(tmp_path, *cells, outputs=[exercise])
    assert page.all("a", "href") == ["#count-2", "#count", "#count", "#cell-2"]
    (fault,) = page.faults
    assert fault == "a.ipynb, Markdown cell 1: a link leads to #cell-2, but a.ipynb has no such heading or anchor."


def test_footnotes_follow_their_paragraph_unless_they_have_a_heading(tmp_path):
    page = Published(tmp_path, "A[^a][^b][^c]\n\nB", "[^b]: b\n[^a]: a\n\n## Notes\n[^c]: c")
    assert [words.strip() for words in page.all(".site-prose > *")] == ["A123", "1a", "2b", "B", "Notes", "3c"]


def test_a_footnote_may_be_in_another_cell_and_leads_back(tmp_path):
    page = Published(tmp_path, "One[^b], two[^a], one[^b], none[^c], [^0-9].", "[^a]: Second.\n[^b]: *First.*")
    notes = [page.main.select_one(address) for address in page.all("sup a", "href")]
    assert [note.get_text().split() for note in notes] == [["1First."], ["2Second."], ["1First."]]
    assert page.main.select_one(notes[1].a["href"]).get_text() == "2"
    assert "none[^c], [^0-9]." in page.main.get_text()
    assert page.faults == ["a.ipynb, Markdown cell 1: [^c] has no footnote. Add a line that begins with [^c]:"]
