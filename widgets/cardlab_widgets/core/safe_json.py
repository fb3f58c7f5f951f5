"""Reading JSON that somebody else wrote."""

import json
import re
from itertools import accumulate
from typing import Any

_DEEPEST = 50


def read_json(words: str) -> Any:
    """`json.loads`, but deep nesting is a ValueError. In Pyodide it would overflow the stack, which kills Python."""
    outside_strings = re.sub(r'(?s)"[^"\\]*+(?:\\.[^"\\]*+)*+"?', "", words)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", outside_strings))
    if any(depth > _DEEPEST for depth in depths):
        raise ValueError("nested too deep")
    return json.loads(words)
