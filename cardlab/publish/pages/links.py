"""Makes the links and pictures in a piece of HTML work on a published page, and says which cannot."""

import os
import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any
from unicodedata import normalize
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag

from cardlab.course import Page, bundled_lessons
from cardlab.course_files import file_to_publish
from cardlab.errors import CardlabError, error
from cardlab.publish.pages.files import PICTURES, SHOWN, PublishedFiles
from cardlab.text.messages import text

_MOST_INSIDE = 50_000  # bytes. A larger picture is a file of its own, so that it does not hold up the page.
_SOURCES = {"img": "src", "video": "src", "audio": "src", "source": "src", "track": "src"}
_FRAMES = {"iframe": "src", "embed": "src", "object": "data"}
_REMOTE = re.compile(r"(https?:|ftp:)|[/\\]{2}", re.IGNORECASE)
_SCHEME = re.compile(r"(?!file:)[a-z][a-z0-9+-]+:", re.IGNORECASE)  # one letter is a Windows drive


def _attribute(tag: Tag, name: str) -> str:
    return str(tag.get(name) or "").strip()


def _file_name(address: str) -> str:
    return unquote(re.split("[?#]", address)[0]).replace("\\", "/")


@dataclass(frozen=True)
class Links:
    folder: Path
    addresses: list[tuple[Page, str]]
    files: PublishedFiles
    home: str = "./"

    def mend(self, soup: BeautifulSoup, attachments: Mapping[str, Any], may_embed: bool = False) -> Iterator[str]:
        """Yields each fault. Unless it `may_embed`, what would be fetched from another host becomes a link to it."""
        for tag in soup.find_all(["a", *_SOURCES, *_FRAMES]):
            if tag.name == "a":
                yield from self._mend_link(tag, attachments)
                continue
            name = (_SOURCES | _FRAMES)[tag.name]
            address = _attribute(tag, name)
            if may_embed and (_REMOTE.match(address) or address.startswith("data:") or not address):
                continue
            if _REMOTE.match(address):
                yield text("prose.remote", address=address)
                _stand_in(soup, tag, address, is_link=True)
            elif tag.name in _FRAMES:
                yield from self._mend_link(_stand_in(soup, tag, address, is_link=True), attachments)
            elif address or tag.name == "img":
                try:
                    tag[name] = self._source(address, attachments, tag.name == "img")
                except CardlabError as fault:
                    yield str(fault)
                    _stand_in(soup, tag, address)
        for video in soup.select("video[poster]"):
            try:
                video["poster"] = self._source(_attribute(video, "poster"), attachments, is_picture=True)
            except CardlabError as fault:
                yield str(fault)
                del video["poster"]

    def page_at(self, address: str) -> tuple[Page, str] | None:
        """The page that a link means, by its notebook or by its own address, and that address."""
        name = normalize("NFC", os.path.normpath(_file_name(address)))
        for page, ours in self.addresses:
            as_page = name in (page.slug, f"{page.slug}.html")
            if name == normalize("NFC", page.file) or (as_page and not (self.folder / name).is_file()):
                return page, ours
        return None

    def _mend_link(self, link: Tag, attachments: Mapping[str, Any]) -> Iterator[str]:
        address = _attribute(link, "href")
        name = _file_name(address)
        try:
            if address.startswith("attachment:"):
                link.attrs |= {"href": _attached(address, attachments), "download": name.partition(":")[2]}
            elif not name or _REMOTE.match(address) or _SCHEME.match(address):
                return
            elif name.startswith("/") and not os.path.isfile(name):  # noqa: PTH113
                return  # it is elsewhere on the host that will have the site
            elif found := self.page_at(address):
                link.attrs |= {"href": found[1] + re.sub(r"^[^?#]*", "", address), "data-page": found[0].file}
            elif name in ("./", ".", "index.html", "./index.html") and not (self.folder / name).is_file():
                link["href"] = self.home
            elif self._is_left_out(name):
                _unlink(link)
            else:
                path = self._file(name)
                link["href"] = self.files.address(path) + "".join(address.partition("#")[1:])
                if path.suffix.lower() not in SHOWN:
                    link["download"] = PurePosixPath(name).name
        except CardlabError as fault:
            _unlink(link)
            yield str(fault)

    def _is_left_out(self, name: str) -> bool:
        """Whether this is a lesson that is not being published, or one of ours that the author has deleted."""
        path = PurePosixPath(name)
        is_lesson = path.suffix == ".ipynb" and len(path.parts) == 1
        return is_lesson and any(os.path.isfile(folder / path) for folder in (self.folder, bundled_lessons()))  # noqa: PTH113

    def _file(self, name: str) -> Path:
        if re.match(r"file:|[a-z]:/", name, re.IGNORECASE):
            raise error("files.outside", name=name)
        return file_to_publish(self.folder, name)

    def _source(self, address: str, attachments: Mapping[str, Any], is_picture: bool) -> str:
        if address.startswith("data:"):
            return address
        if address.startswith("attachment:"):
            return _attached(address, attachments)
        path = self._file(name := _file_name(address))
        if not is_picture:
            return self.files.address(path)
        if not (kind := PICTURES.get(path.suffix.lower())):
            raise error("files.not_a_picture", name=name)
        # An SVG file never has an address of its own, where its scripts would run.
        if kind == "image/svg+xml" or path.stat().st_size <= _MOST_INSIDE:
            return f"data:{kind};base64,{b64encode(path.read_bytes()).decode()}"
        return self.files.address(path)


def _attached(address: str, attachments: Mapping[str, Any]) -> str:
    name = address.removeprefix("attachment:")
    for kind, content in (attachments.get(name) or attachments.get(unquote(name)) or {}).items():
        if content.lstrip().startswith("<"):  # an SVG may be kept as text
            content = b64encode(content.encode()).decode()
        return f"data:{kind};base64,{''.join(content.split())}"
    raise error("files.no_attachment", name=unquote(name))


def _unlink(link: Tag) -> None:
    """Its words stay, and so does its id, which other links may lead to."""
    del link["href"]
    link.name = "span"


def _stand_in(soup: BeautifulSoup, tag: Tag, address: str, is_link: bool = False) -> Tag:
    """Put words in the place of a picture or a frame that cannot be shown."""
    whole = tag.parent if tag.parent and tag.parent.name in ("video", "audio") and tag.parent.parent else tag
    is_link = is_link and not whole.find_parent("a") and not address.startswith("data:")
    words = soup.new_tag("a" if is_link else "span", attrs={"href": address} if is_link else {"class": "site-missing"})
    words.string = (
        _attribute(whole, "alt") or _attribute(whole, "title") or PurePosixPath(_file_name(address)).name[:60]
    )
    whole.insert_before(words)
    tag.extract()
    return words
