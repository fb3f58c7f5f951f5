"""Serving files that are compressed once, and not again for every visitor."""

import gzip
from functools import lru_cache
from pathlib import Path

from tornado.web import StaticFileHandler

# Windows takes these from its registry, where they are often wrong, and a browser will not run a script so labelled.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm", ".css": "text/css"}
_WORTH_COMPRESSING = (*_TYPES, ".html", ".json", ".svg")


@lru_cache(maxsize=512)
def _compressed(path: str, _version: str | None) -> bytes:
    return gzip.compress(Path(path).read_bytes(), 6)


class Files(StaticFileHandler):
    async def get(self, path: str, include_body: bool = True) -> None:
        headers = self.request.headers
        self.path = self.parse_url_path(path)
        found = self.get_absolute_path(self.root, self.path)
        if "gzip" not in headers.get("Accept-Encoding", "") or not found.endswith(_WORTH_COMPRESSING):
            return await super().get(path, include_body)
        self.absolute_path = self.validate_absolute_path(self.root, found)
        assert self.absolute_path is not None  # only a folder's address gives None
        self.modified = self.get_modified_time()
        self.set_headers()
        if self.should_return_304():
            return self.set_status(304)
        self.set_header("Content-Encoding", "gzip")
        return self.write(_compressed(self.absolute_path, self.compute_etag()) if include_body else b"")

    def compute_etag(self) -> str | None:
        """Tornado's own is remembered for ever, though the file may be replaced by a new export."""
        status = Path(self.absolute_path or "").stat()
        return f'W/"{status.st_mtime_ns}-{status.st_size}"'

    def get_content_type(self) -> str:
        return _TYPES.get(Path(self.absolute_path or "").suffix) or super().get_content_type()
