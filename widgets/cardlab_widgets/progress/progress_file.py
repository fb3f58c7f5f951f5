"""Progress files, and the names of the entries in the browser's storage that they carry."""

import json
from collections.abc import Mapping

from cardlab.errors import error
from cardlab.record import decode_text
from cardlab_widgets.core.offers import sendable
from cardlab_widgets.core.profile import PROFILE
from cardlab_widgets.core.safe_json import read_json

FORMAT, VERSION = "cardlab progress", 1
MOST_BYTES = 1_500_000
_MOST_ENTRIES = 20_000
PROGRESS, SAVED, SPARE = "cardlab:progress:", "cardlab:saved:", "cardlab:spare:"


def _under(prefix: str, storage: Mapping[str, str]) -> dict[str, str]:
    return {name.removeprefix(prefix): value for name, value in sorted(storage.items()) if name.startswith(prefix)}


def write_progress(storage: Mapping[str, str]) -> str:
    content = {"format": FORMAT, "version": VERSION, "done": list(_under(PROGRESS, storage))}
    content["saved"] = _under(SAVED, storage)
    for part, prefix in (("spare", SPARE), ("profile", PROFILE)):
        if entries := _under(prefix, storage):
            content[part] = entries
    return json.dumps(content, indent=1) + "\n"


def _is_texts(part: object) -> bool:
    return isinstance(part, dict) and all(isinstance(value, str) for value in part.values())


def read_progress(data: bytes) -> dict[str, str]:
    """The entries for the browser's storage that a progress file holds."""
    words = decode_text(data)
    try:
        content = read_json(words)
    except ValueError as fault:
        key = "progress.cut_short" if FORMAT in words else "progress.foreign"
        raise error(key, line=getattr(fault, "lineno", 1)) from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise error("progress.foreign")
    version, done, spare = content.get("version"), content.get("done"), content.get("spare", {})
    profile = content.get("profile", {})
    if type(version) is int and version > VERSION:
        raise error("progress.newer", found=version, known=VERSION)
    sound = {
        "version": version == VERSION,
        "done": isinstance(done, list) and all(isinstance(key, str) for key in done),
        "saved": _is_texts(content.get("saved")),
        "spare": _is_texts(spare),
        "profile": _is_texts(profile),
    }
    for part in (part for part in sound if not sound[part]):
        raise error("progress.damaged", part=part)
    if len(content["done"]) + len(content["saved"]) + len(spare) + len(profile) > _MOST_ENTRIES:
        raise error("progress.too_big")
    entries = {PROGRESS + key: json.dumps({"version": 1, "done": True}) for key in content["done"]}
    entries |= {SAVED + key: value for key, value in content["saved"].items()}
    entries |= {SPARE + key: value for key, value in spare.items()}
    entries |= {PROFILE + key: value for key, value in profile.items()}
    return {sendable(name): sendable(value) for name, value in entries.items()}
