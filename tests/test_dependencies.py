import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PACKAGES = {"cardlab": ROOT / "cardlab", "cardlab_widgets": ROOT / "widgets/cardlab_widgets"}
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
DEPENDENCIES = {requirement.name: requirement for requirement in map(Requirement, PROJECT["dependencies"])}
DISTRIBUTIONS = packages_distributions()
DEPRECATED_CALL = "import warnings; warnings.warn('old', DeprecationWarning)"


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def get_distribution(module_name):
    return canonicalize_name(DISTRIBUTIONS[module_name.partition(".")[0]][0])


def is_third_party(module_name):
    return module_name.partition(".")[0] not in {*sys.stdlib_module_names, *PACKAGES}


def test_every_package_that_we_import_is_declared():
    modules = {name for folder in PACKAGES.values() for path in folder.rglob("*.py") for name in imported(path)}
    needed = set(map(get_distribution, filter(is_third_party, modules)))
    assert "tornado" in needed
    assert needed - DEPENDENCIES.keys() == set()


def test_every_library_that_we_subclass_is_capped():
    base_modules = set()
    for path in (path for directory in PACKAGES.values() for path in directory.rglob("*.py")):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        origins = {
            alias.name: node.module for node in nodes if isinstance(node, ast.ImportFrom) for alias in node.names
        }
        origins |= {name: name for name in imported(path)}
        bases = [ast.unparse(base) for node in nodes if isinstance(node, ast.ClassDef) for base in node.bases]
        base_modules |= {origins[name] for base in bases if (name := base.partition(".")[0]) in origins}
    subclassed = set(map(get_distribution, filter(is_third_party, base_modules)))
    assert {"anywidget", "tornado", "voila"} <= subclassed
    assert [name for name in subclassed if "<" not in str(DEPENDENCIES[name].specifier)] == []


def test_constraints_pin_every_requirement():
    lines = [line for line in (ROOT / "constraints.txt").read_text("utf-8").splitlines() if not line.startswith("#")]
    assert [line for line in lines if not re.fullmatch(r"[a-z0-9-]+==[\w.]+", line)] == []
    versions = dict(line.split("==") for line in lines)
    extras = [Requirement(line) for extra in PROJECT["optional-dependencies"].values() for line in extra]
    for requirement in [*DEPENDENCIES.values(), *extras]:
        assert versions[canonicalize_name(requirement.name)] in requirement.specifier, requirement


def test_deprecation_in_our_module_is_an_error():
    with pytest.raises(DeprecationWarning):
        exec(DEPRECATED_CALL, {"__name__": "cardlab.example"})


@pytest.mark.skipif(sys.version_info < (3, 15), reason="PYTHONWARNINGS takes a regular expression since 3.15.")
def test_deprecation_in_our_subprocess_is_an_error():
    program = f"exec({DEPRECATED_CALL!r}, {{'__name__': 'cardlab_widgets.example'}})"
    process = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (process.returncode, process.stderr.splitlines()[-1]) == (1, "DeprecationWarning: old")
