"""Which sites may show our pages in a frame."""

import re
from collections.abc import Iterable

from tornado.httputil import HTTPHeaders
from tornado.web import OutputTransform

from cardlab.errors import CardlabError
from cardlab.text.messages import say

_POLICY = "Content-Security-Policy"
_SITE = re.compile(r"(https?://)?((?:\*\.)?[^\s/:*]+)(:(?:[0-9]{1,5}|\*))?/?", re.IGNORECASE)
_HOST = re.compile(r"(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*")


def framing_policy(sites: Iterable[str] = ()) -> type[OutputTransform]:
    """A Tornado transform, so that it reaches every response, whichever handler writes it.

    Our own origin may always frame us: under JupyterLab or a hub, that is their origin too.
    """
    named = [_source(site) for given in sites for site in re.split(r"\s*,\s*|\s+", given.strip())]
    directive = " ".join(["frame-ancestors 'self'", *named])

    class FramingPolicy(OutputTransform):
        def transform_first_chunk(
            self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
        ) -> tuple[int, HTTPHeaders, bytes]:
            own = (part.strip() for part in headers.get(_POLICY, "").split(";"))
            # Jupyter's handlers name their own ancestors, and an address for reports that we do not serve.
            kept = [part for part in own if part and not part.startswith(("frame-ancestors", "report-uri"))]
            headers[_POLICY] = "; ".join([*kept, directive])
            return status_code, headers, chunk

    return FramingPolicy


def _source(site: str) -> str:
    """A site as the policy spells it. One that is given with no scheme is taken to use HTTPS."""
    if site == "*":
        return site
    found = _SITE.fullmatch(site)
    try:
        host = found[2].encode("idna").decode().lower() if found else ""
    except UnicodeError:
        host = ""
    if not found or not _HOST.fullmatch(host):
        raise CardlabError(say("embedding.not_a_site", value=repr(site)))
    return (found[1] or "https://").lower() + host + (found[3] or "")
