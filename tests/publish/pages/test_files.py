"""Which of an author's files are published, and how."""

from base64 import b64encode
from unicodedata import normalize

import nbformat
import pytest

from tests.notebooks import write_cells
from tests.publish.pages.published import Published


@pytest.fixture
def folder(tmp_path):
    for name in ("above.png", "course/.env", "course/.git/config", "course/answers.txt", "course/more/my pic.png"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name)
    return tmp_path / "course"


def test_pictures_come_from_files_and_attachments_in_markdown_and_html(folder):
    (folder / normalize("NFD", "é.png")).write_bytes(b"course/more/my pic.png")
    source = "![](more/my pic.png) ![](./more/my%20pic.png?raw=1) <IMG SRC='more\\my pic.png'> ![](é.png)"
    content = b64encode(b"course/more/my pic.png").decode()
    cell = nbformat.v4.new_markdown_cell(source + " ![](attachment:a%20b.png) <img src='attachment:a b.png'>")
    cell.attachments = {"a b.png": {"image/png": content}}
    page = Published(folder, cell)
    assert (page.all("img", "src"), page.faults) == ([f"data:image/png;base64,{content}"] * 6, [])


def test_only_linked_files_and_large_pictures_are_published(folder):
    (folder / "讲义 1.txt").write_text("handout")
    (folder / "photo.JPG").write_bytes(b"x" * 60_000)
    (folder / "rules.pdf").write_text("rules")
    hidden = nbformat.v4.new_markdown_cell("[key](answers.txt)", metadata={"tags": ["notebook-only"]})
    source = "[a](<讲义 1.txt>) [b](rules.pdf#page=2) ![](photo.JPG) `[c](answers.txt)` <!-- [d](answers.txt) -->"
    page = Published(folder, source, hidden)
    assert page.files == [b"handout", b"rules", b"x" * 60_000]
    assert page.all("a", "download") == ["讲义 1.txt", None]
    assert page.all("a", "href")[1].endswith("-rules.pdf#page=2")
    assert "answers.txt) -->" not in str(page.main)


@pytest.mark.parametrize("name", ["page.html", "shape.svg", "page.html.bak", "run.php.txt", "sw.js"])
def test_a_file_that_could_run_is_only_a_download_under_a_name_that_no_host_would_run(folder, name):
    (folder / name).write_text("<script>alert(1)</script>")
    page = Published(folder, f"[it]({name}) <iframe src='{name}'></iframe>")
    assert (page.all("a", "download"), page.all("iframe")) == ([name, name], [])
    assert page.all("a", "href")[0].split(".")[2:] in (["download"], ["txt"])


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("nope.png", "nope.png is not in the folder"),
        ("../above.png", "../above.png is outside the folder"),
        ("more/%2e%2e/%2e%2e/above.png", "is outside the folder"),
        ("{above}", "is outside the folder"),
        ("file://{above}", "is outside the folder"),
        ("C:\\pictures\\a.png", "is outside the folder"),
        ("out.png", "is a link to something outside"),
        ("up/above.png", "is a link to something outside"),
        ("secret.png", "is hidden"),
        (".env", "is hidden"),
        (".git/config", "is hidden"),
        ("more", "A folder is never published"),
        ("loop.png", "is not in the folder"),
        ("a%00.png", "is not in the folder"),
        ("x" * 300, "is not in the folder"),
        ("attachment:gone.png", "no attachment called gone.png"),
    ],
)
def test_nothing_else_is_published_and_the_author_is_told_why(folder, address, reason):
    for link, target in {"out.png": "../above.png", "up": "..", "secret.png": ".env", "loop.png": "loop.png"}.items():
        (folder / link).symlink_to(target)
    address = address.format(above=folder.parent / "above.png")
    page = Published(folder, f"<a href='{address}'>link</a>", f"<img src='{address}' alt='picture'>")
    assert (page.files, page.all("a, img"), page.main.get_text().split()) == ([], [], ["link", "picture"])
    assert [fault[:25] for fault in page.faults] == ["a.ipynb, Markdown cell 1:", "a.ipynb, Markdown cell 2:"]
    assert all(reason in fault for fault in page.faults)


def test_what_is_on_another_host_is_linked_and_never_fetched(folder):
    there = "https://example.org/a"
    source = f"![cards]({there}) [![badge]({there})]({there}/b) <iframe src='{there}'></iframe>"
    page = Published(folder, f"{source} <video><source src='{there}'></video>")
    assert (page.all("[src]"), page.all("a", "href")) == ([], [there, f"{there}/b", there, there])
    assert "another site" in page.faults[0]


def test_links_between_notebooks_lead_to_pages_and_are_checked(folder):
    write_cells(folder / "2-Week 1 计分.ipynb", "# B", "## The end game")
    there = "2-Week%201%20计分.ipynb"
    source = f"[a](./{there}?seed=3#The-end-game) [b]({there}#Gone) [c](12-layout.ipynb)"
    page = Published(folder, source + " [d](gone.ipynb) [home](./) [e](my file.txt)")
    address = "./Week%201%20%E8%AE%A1%E5%88%86.html"
    assert page.all("a", "href") == [f"{address}?seed=3#The-end-game", f"{address}#Gone", "./index.html"]
    expected = ["gone.ipynb is not in", "my file.txt is not in", "#Gone, but 2-Week 1 计分.ipynb has no such"]
    assert all(part in fault for part, fault in zip(expected, page.faults, strict=True))


def test_an_address_gives_only_the_contents_that_it_was_made_for(folder):
    page = Published(folder, "[a](answers.txt)")
    name = page.all("a", "href")[0].removeprefix("./")
    assert page.site.find_file(name).read_text() == "course/answers.txt"
    (folder / "answers.txt").write_text("next week's")
    assert page.site.find_file(name) is None
