"""Many files as one download. `site/packs.ts` and `headless/later_modules.py` read these.

A pack is gzipped as a whole, so it is about a fifth smaller than a zip, and a browser unpacks it with no help from
Python. Inside is one line of JSON, with each file's path and length, and then the files end to end.
"""

import json
import zlib
from collections.abc import Mapping

ENDING = ".bin"  # every host serves it as it is, while some would unzip a .gz on the way
_GZIP = 31


def joined(files: Mapping[str, bytes]) -> bytes:
    contents = json.dumps([[path, len(data)] for path, data in files.items()])
    return b"".join([contents.encode(), b"\n", *files.values()])


def packed(files: Mapping[str, bytes]) -> bytes:
    """For a browser to unpack. The same files give the same bytes, whenever they are packed."""
    return zlib.compress(joined(files), wbits=_GZIP)
