"""A folder of notebooks, published in either way."""

from contextlib import contextmanager

from cardlab.publish.static.export import export_site
from tests.browser.hosts import file_host
from tests.needs import program
from tools.harness import running


@contextmanager
def published(course, way, site):
    """A server for the course, "served" or "exported". An export is written to `site`."""
    if way == "served":
        with running("serve", str(course)) as server:
            yield server
    else:
        program("npm")
        export_site(course, site, None, "")
        with file_host(site) as files:
            yield files
