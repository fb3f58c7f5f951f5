import os
import subprocess
import time
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from tools.harness import find_program


def missing(reason):
    """What a contributor may lack, CI must have."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(name):
    return find_program(name) or missing(f"{name} is not installed.")


def run_command(*arguments, directory=None):
    """Run a program in `directory`, and fail with its output unless its exit status is 0."""
    process = subprocess.run(arguments, cwd=directory, capture_output=True, text=True)
    assert process.returncode == 0, process.stdout + process.stderr


def status(url):
    try:
        with urlopen(url, timeout=60) as response:
            return response.status
    except HTTPError as refusal:
        return refusal.code


def eventually(holds, patience=60):
    deadline = time.monotonic() + patience
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.2)
