"""File hosts for the static site, with the habits of real ones."""

import re
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from types import SimpleNamespace
from urllib.parse import unquote, urljoin, urlsplit

from tests.needs import missing, program
from tools.harness import free_port, listening

TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm"}
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    include {types}; default_type application/octet-stream; access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
    server {{ listen 127.0.0.1:{port}; root "{root}"; }}
}}
"""


def without_ending(path):
    return re.sub(r"(index)?\.html(?=$|#)", "", path)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host, path = self.server.host, urlsplit(self.path).path
        if host.pretty and path.endswith(".html"):
            return self.answer(301, {"Location": without_ending(path)}, b"")  # some hosts do drop the query
        name = unquote(path[1:]) + "index.html" * path.endswith("/")
        file = host.folder / (name + ".html" * (host.pretty and not Path(name).suffix))
        if not file.is_file():
            return self.answer(404, {}, b"")
        body = file.read_bytes()
        if host.pretty and file.suffix == ".html":
            body = re.sub(
                rb'(?<=href=")\./[^"]*', lambda m: without_ending(urljoin(path, m[0].decode())).encode(), body
            )
        headers = {"Content-Type": host.types.get(file.suffix, "application/octet-stream")}
        reply = {"status": 200, "body": body}
        for ending, change in host.faults.items():
            if name.endswith(ending):
                headers |= change.get("headers", {})
                reply |= {key: change[key] for key in reply.keys() & change.keys()}
        return self.answer(headers=headers, **reply)

    def answer(self, status, headers, body):
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def file_host(folder, port=0, *, pretty=False, types=TYPES, faults=None):
    """A `pretty` host drops "./" and ".html" from links, and redirects to match.

    `faults` changes the status, headers or body of each file whose name has a given ending.
    """
    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        server.host = SimpleNamespace(url=url, folder=folder, pretty=pretty, types=types, faults=faults or {})
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server.host
        finally:
            server.shutdown()


@contextmanager
def stock_nginx(folder):
    """With the mime.types that it was installed with."""
    nginx, port = program("nginx"), free_port()
    places = (Path(place, "nginx/mime.types") for place in ("/etc", "/usr/local/etc", "/opt/homebrew/etc"))
    types = next(filter(Path.is_file, places), None) or missing("nginx's mime.types was not found.")
    with TemporaryDirectory() as own:
        Path(own, "nginx.conf").write_text(NGINX.format(types=types, port=port, root=folder))
        with listening([nginx, "-e", "stderr", "-p", own, "-c", "nginx.conf"], port) as host:
            yield host
