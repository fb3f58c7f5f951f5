from bs4 import BeautifulSoup

from cardlab.course import read_pages
from cardlab.publish.pages.site import Site
from tests.notebooks import write_cells


class Published:
    """The page of a.ipynb, which has these cells, in a course of whatever else is in the folder."""

    def __init__(self, folder, *cells, outputs=None):
        write_cells(folder / "a.ipynb", *cells)
        self.site = Site(folder, read_pages(folder), ".html")
        page = next(page for page in self.site.pages if page.file == "a.ipynb")
        self.main = BeautifulSoup(self.site.render_lesson("served.html.j2", page, outputs), "html.parser").main
        self.faults = self.site.faults({"a.ipynb": outputs})

    def all(self, selector, attribute=None):
        return [tag.get(attribute) if attribute else tag.get_text() for tag in self.main.select(selector)]

    @property
    def files(self):
        """The contents of the author's files that would be published."""
        return sorted(data for name, data in self.site.files.contents().items() if not name.endswith("maths.woff2"))
