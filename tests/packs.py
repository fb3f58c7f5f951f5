import gzip
import io
import json


def files_in(site, name):
    """Those of the export's only pack of this name."""
    (pack,) = site.glob(f"assets/*-{name}.bin")
    stream = io.BytesIO(gzip.decompress(pack.read_bytes()))
    return {path: stream.read(length) for path, length in json.loads(stream.readline())}
