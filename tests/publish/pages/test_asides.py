from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from cardlab.course import read_index
from cardlab.notebooks import page_sources, read_notebook
from cardlab.publish.voila.cells import runnable
from tests.notebooks import write_cells
from tests.publish.pages.published import Published


def code(source, *tags, outputs=()):
    return new_code_cell(source, metadata={"tags": [*tags]}, outputs=[*outputs])


def words(source, *tags):
    return new_markdown_cell(source, metadata={"tags": [*tags]})


def test_neighbours_share_a_fold_with_their_source_and_saved_output(tmp_path):
    printed = new_output("stream", text="<b>4</b>\n")
    first = words("Twice $x$", "see-python"), code('print("<b>4</b>")', "see-python", outputs=[printed])
    page = Published(tmp_path, *first, "Between", code("if never_run: pass", "see-python"))
    assert page.all("details:not([open]) > summary") == ["See the Python"] * 2
    assert [source.strip() for source in page.all(".site-source")] == ['print("<b>4</b>")', "if never_run: pass"]
    assert page.all(".site-source .code-k") == ["if", "pass"]
    assert page.all(".site-result pre") == ["<b>4</b>"]
    assert (len(page.all("details math")), page.all(".site-slot"), page.faults) == (1, [], [])


def test_no_other_source_reaches_a_page(tmp_path):
    saved = [new_output("stream", text="secret")]
    hidden = code("secret", "try-python", outputs=saved), words("secret", "try-python")
    page = Published(tmp_path, ">>> secret", *hidden, code("secret", "see-python", "notebook-only"))
    assert "secret" not in page.site.render_lesson("served.html.j2", page.site.pages[0])


def test_they_are_not_run_and_move_no_link_but_are_counted_in_messages(tmp_path):
    page = Published(tmp_path, code("a", "try-python"), ">>> b", code("c", "see-python"), ">>> d", "[](#cell-2)")
    assert page.all(".site-slot", "id") == ["cell-1", "cell-2"]
    assert page.all(".site-slot", "data-cell") == ["2", "4"]
    assert page.faults == []
    assert page_sources(read_notebook(tmp_path / "a.ipynb")) == ["", "b", "", "d"]
    assert [(cell.source, cell.metadata.place["number"]) for cell in runnable(tmp_path, "a.ipynb").cells] == [
        ("b", 2),
        ("d", 4),
    ]


def test_a_dead_link_in_a_fold_is_reported(tmp_path):
    (fault,) = Published(tmp_path, "# A", words("[b](#nowhere)", "see-python")).faults
    assert fault.startswith("a.ipynb, Markdown cell 2:")


def test_a_stock_widgets_repr_is_not_shown(tmp_path):
    data = {"application/vnd.jupyter.widget-view+json": {"model_id": "1"}, "text/plain": "IntSlider(value=0)"}
    page = Published(tmp_path, code("slider", "see-python", outputs=[new_output("display_data", data)]))
    assert page.all(".site-result") == []


def test_an_exercise_in_one_does_not_count_towards_the_lesson(tmp_path, monkeypatch):
    def shows(id):
        return [new_output("display_data", {"text/plain": f"<exercise cardlab/a/{id}\n Count.>"})]

    write_cells(tmp_path / "a.ipynb", code("x", outputs=shows("real")), code("y", "see-python", outputs=shows("no")))
    monkeypatch.chdir(tmp_path)
    assert read_index()[0].exercises == ["real"]
