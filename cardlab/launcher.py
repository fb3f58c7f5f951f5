"""Puts the course's web pages in JupyterLab's launcher, wherever jupyter-server-proxy is installed."""

import sys
from pathlib import Path

from cardlab.text.messages import text


def course_server() -> dict[str, object]:
    """How jupyter-server-proxy starts `cardlab serve`. It fills in the braces, and checks who the visitor is."""
    # The proxy could leave the prefix on, but it would then spoil any % in it.
    address = ["--port", "{port}", "--prefix", "{base_url}cardlab/", "--prefix-stripped"]
    return {
        "command": [sys.executable, "-P", "-m", "cardlab", "serve", *address, "--max-kernels", "10", "--no-browser"],
        "timeout": 120,  # seconds to start, on a hub where a whole class starts at once
        "launcher_entry": {"title": text("export.launcher"), "icon_path": str(Path(__file__).with_name("icon.svg"))},
    }
