"""What a cell shows is drawn in one way for both kinds of site."""

import pandas

from cardlab.publish.pages.files import PublishedFiles
from cardlab.publish.pages.links import Links
from cardlab.publish.pages.outputs import draw_outputs
from tests.publish.pages.published import Published


def shown(data, **metadata):
    return {"output_type": "display_data", "data": {"text/plain": "plain", **data}, "metadata": metadata}


def printed(words, name="stdout"):
    return {"output_type": "stream", "name": name, "text": words}


def page_of(folder, *outputs):
    return Published(folder, ">>> x", outputs=[{"outputs": outputs}])


def test_printed_text_stays_text_and_warnings_and_tracebacks_stay_private(tmp_path):
    failure = {"output_type": "error", "ename": "E", "evalue": "secret", "traceback": ["secret"]}
    pieces = [printed("10%\r100%\n\x1b[31m<b>"), printed("secret", "stderr"), printed("$x$\n")]
    page = page_of(tmp_path, *pieces, failure)
    assert [words.strip() for words in page.all("pre")] == ["100%\n<b>$x$"]
    assert len(page.all(".site-broken")) == 1
    assert "secret" not in str(page.main)


def test_the_richest_form_is_drawn(tmp_path):
    frame = pandas.DataFrame({"bet": ["$1", "<b>$2"]})
    page = page_of(
        tmp_path,
        shown({"text/html": frame._repr_html_()}),
        shown({"text/latex": r"$\displaystyle x^2$"}),
        shown({"text/latex": "y"}),
        shown({"text/markdown": ["**bold** ", "$z$"]}),
        shown({"application/pdf": ""}),
    )
    assert page.all(".site-wide td") == ["$1", "<b>$2"]
    assert (page.all("math"), page.all("strong"), page.all("pre")[0].strip()) == (["x2", "y", "z"], ["bold"], "plain")


def test_a_plot_keeps_its_size_and_the_paper_it_was_drawn_for(tmp_path):
    retina = shown({"image/png": "AAAA\n", "text/plain": "<Figure size 1x1>"}, **{"image/png": {"width": 300}})
    page = page_of(tmp_path, retina, shown({"image/svg+xml": "<svg/>"}, needs_background="dark"))
    assert page.all("img", "src") == ["data:image/png;base64,AAAA", "data:image/svg+xml,%3Csvg/%3E"]
    assert (page.all("img", "width"), page.all("img", "data-paper")) == (["300", None], ["light", "dark"])
    assert "Figure" not in str(page.main)


def test_a_file_that_an_output_links_to_is_published_or_reported(tmp_path):
    (tmp_path / "games.csv").write_text("1,2")
    page = page_of(tmp_path, shown({"text/html": "<a href='games.csv'>a</a><img src='gone.png'>"}))
    assert (page.files, page.faults) == ([b"1,2"], ["a.ipynb, code cell 1: gone.png is not in the folder."])


def test_widgets_and_scripts_are_left_to_a_kernels_front_end(tmp_path):
    outputs = [shown({"application/vnd.jupyter.widget-view+json": {}}), shown({"text/html": "<script></script>"})]
    html = draw_outputs(outputs, Links(tmp_path, [], PublishedFiles()), has_kernel=True).html
    assert (html.count("cell-output+json"), html.count("</script>")) == (2, 2)
