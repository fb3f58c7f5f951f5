"""Rewrites constraints.txt with the latest versions that pyproject.toml allows. `make constraints` runs it."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
_HEADER = "# The versions that make, the workflows and Binder install. Written by `make constraints`."


def list_requirements() -> list[str]:
    """Return the project's dependencies, those of every extra, and those that build it."""
    pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    project = pyproject["project"]
    extras = [requirement for extra in project["optional-dependencies"].values() for requirement in extra]
    # Hatchling asks for `editables` during an editable install.
    return [*project["dependencies"], *extras, *pyproject["build-system"]["requires"], "editables"]


def resolve_versions(requirements: list[str]) -> dict[str, str]:
    """Return the version that pip would install of each distribution, by normalized name. Nothing is installed."""
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--dry-run", "--ignore-installed", "--report", "-"]
    report = json.loads(subprocess.check_output([*command, *requirements]))
    distributions = [entry["metadata"] for entry in report["install"]]
    return {re.sub(r"[-_.]+", "-", metadata["name"]).lower(): metadata["version"] for metadata in distributions}


if __name__ == "__main__":
    pins = [f"{name}=={version}" for name, version in sorted(resolve_versions(list_requirements()).items())]
    (ROOT / "constraints.txt").write_text("\n".join([_HEADER, *pins, ""]), "utf-8", newline="\n")
