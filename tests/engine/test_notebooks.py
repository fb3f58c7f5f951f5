"""Reading notebooks as other people's tools write them."""

import json

import pytest

from cardlab import CardlabError
from cardlab.course import read_pages
from cardlab.notebooks import read_notebook
from tests.notebooks import write_cells


@pytest.mark.parametrize(
    ("cells", "title"),
    [
        (["```python\n# shuffle first\n```", '# The **real** title <a id="top"></a>'], "The real title"),
        (["<!--\n# Draft\n-->\nOuts &amp; `odds`\n==="], "Outs & odds"),
        (["<center><H1 style='color: red'>Week<br>one</H1></center>"], "Week one"),
        (["# [计分](x.ipynb): $4*3*2$ < 25[^1] #"], "计分: 4*3*2 < 25"),
        (["## Small", "# Large"], "Large"),
        (["## Small", "## Other"], "Small"),
        (["Words", "## Later"], "Week 1"),
    ],
)
def test_a_title_is_the_words_of_the_first_heading(tmp_path, cells, title):
    write_cells(tmp_path / "70-Week 1.ipynb", *cells)
    assert read_pages(tmp_path)[0].title == title


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_3_is_read_in_any_unicode_encoding(tmp_path, encoding):
    heading = {"cell_type": "heading", "level": 1, "metadata": {}, "source": ["Old ♠"]}
    code = {"cell_type": "code", "input": ["a = 1\n", "a"], "language": "python", "metadata": {}, "outputs": []}
    old = {"metadata": {}, "nbformat": 3, "nbformat_minor": 0, "worksheets": [{"cells": [heading, code]}]}
    (tmp_path / "old.ipynb").write_text(json.dumps(old, ensure_ascii=False), encoding)
    cells = read_notebook(tmp_path / "old.ipynb")["cells"]
    assert [(cell["cell_type"], cell["source"]) for cell in cells] == [("markdown", "# Old ♠"), ("code", "a = 1\na")]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ('{"cells": [\n<<<<<<< HEAD', "damaged or cut short at line 2"),
        ('{"cells": [{"cell_type": "Markdown", "source": "# Lost"}]}', "cannot be read as a notebook"),
        ("[]", "cannot be read as a notebook"),
        ('{"cells": [{"source": ""}]}', "cannot be read as a notebook"),
        ('{"worksheets": 1, "nbformat": 3}', "cannot be read as a notebook"),
        ('{"cells": [], "metadata": {"cardlab": true}}', "cannot be read as a notebook"),
        ('{"cells": [], "metadata": {"cardlab": {"minutes": "5"}}}', "'minutes' in its cardlab metadata"),
    ],
)
def test_what_is_not_a_notebook_is_refused_with_a_reason(tmp_path, content, reason):
    (tmp_path / "a.ipynb").write_text(content)
    with pytest.raises(CardlabError, match=reason):
        read_pages(tmp_path)
