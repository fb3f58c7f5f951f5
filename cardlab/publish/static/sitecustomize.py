"""The first module that a browser's Python runs. It spares Pyodide the imports that no lesson has a use for.

Pyodide would load asyncio, for an event loop, and shutil and zipfile, to install packages: over 60 modules. Stand-ins
take their places while it starts. `started` takes them away again, so that a lesson can still import the real ones.
"""

import gc
import sys
from pathlib import PurePosixPath
from types import ModuleType
from typing import Any

_FOLDER = PurePosixPath("/lib")
_STAND_INS: dict[str, dict[str, Any]] = {
    "asyncio": {"__getattr__": lambda name: None},
    "pyodide.webloop": {"_initialize_event_loop": lambda: None},
    "pyodide._package_loader": {"SITE_PACKAGES": _FOLDER, "DSO_DIR": _FOLDER, "init_loaded_packages": lambda: None},
}


def started() -> None:
    for name in _STAND_INS:
        del sys.modules[name]


if sys.platform == "emscripten":
    gc.set_threshold(100_000)  # nothing that start-up makes is garbage, so look for it less often
    for _name, _members in _STAND_INS.items():
        vars(sys.modules.setdefault(_name, ModuleType(_name))).update(_members)
