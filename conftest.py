import os

import pytest
from hypothesis import settings

from cardlab.rules.register import GAMES
from tests.variants import register_all

# For servers and kernels that the tests start. Python 3.14 has no /regex/ here, so there it matches nothing.
os.environ["PYTHONWARNINGS"] = "error::DeprecationWarning:/cardlab/,error::PendingDeprecationWarning:/cardlab/"

# The same examples on every run, so that a failure is never a matter of luck.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _forget_other_games():
    """A game that one test registers is not offered in the next."""
    before = dict(GAMES)
    yield
    GAMES.clear()
    GAMES.update(before)


@pytest.fixture
def own_games():
    register_all()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """nbval starts a kernel for each notebook. The quick tests run the same cells without one."""
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.slow)


def pytest_collectstart(collector):
    """nbval compares each widget's text, which describes its scene. tests/lessons compares the pictures."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("image/svg+xml", "application/vnd.jupyter.widget-view+json")
