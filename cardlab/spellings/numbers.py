"""Reading a number as people type it."""

import re
import unicodedata


def read_number(typed: str) -> float | None:
    """A whole number or a half, such as "−3", "30,5" or "30½". None if it is neither."""
    plain = unicodedata.normalize("NFKC", typed.replace("½", ".5")).replace(" ", "").replace(",", ".")
    if not (found := re.fullmatch(r"([-−–+]?)([0-9]{1,6})(\.50?|\.0?)?", plain)):
        return None
    size = int(found[2]) + 0.5 if "5" in (found[3] or "") else int(found[2])
    return size if found[1] in "+" else -size
