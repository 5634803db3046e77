"""Where the project lives and who owns it, read from what a maintainer pastes."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

GITHUB = "github.com"
MAX_LENGTH = 300
# Nothing that these match needs quoting in JSON, YAML, TOML, Python, JavaScript or a systemd unit.
_HOST = r"(?:[a-z0-9]+(?:-+[a-z0-9]+)*\.)+[a-z]{2,}"
_FOLDER = r"\.?\w[\w.-]*"
_URL = re.compile(rf"(?:https?://)?({_HOST}(?::\d{{1,5}})?)((?:/{_FOLDER}){{2,}})", re.A | re.I)
_CLONE = re.compile(rf"(?:ssh://)?git@({_HOST})(?::\d+/|[:/])", re.A | re.I)
_OWNER = re.compile(
    rf"(?:@|https://{re.escape(GITHUB)}/)?([a-z0-9][\w-]{{0,38}}(?:/[\w-]+)?)/?", re.A | re.I
)
_RESERVED = re.compile(r"(?:^|\.)(?:example\.(?:com|net|org)|example|invalid|localhost|test)$")


class ProjectError(Exception):
    """The address cannot be used or written; the message says why."""


@dataclass(frozen=True)
class Project:
    """A repository's page, and its code owners, each with its `@`."""

    url: str
    owners: tuple[str, ...]

    @property
    def on_github(self) -> bool:
        """Whether it is where HACS can install it from."""
        return self.url.startswith(f"https://{GITHUB}/")

    def page(self, path: str) -> str:
        """Return where a file is read. Other hosts differ in that, so they get the front page."""
        return f"{self.url}/blob/HEAD/{path}" if self.on_github else self.url


def parse(url: str, owners: Iterable[str]) -> Project:
    """Take a browser's address or one for cloning, and owners with or without their `@`."""
    names = [name for each in owners for name in _plain(each).replace(",", " ").split()]
    if not names:
        raise ProjectError("give a code owner, such as @OWNER")
    return Project(_repository(url), tuple(dict.fromkeys(map(_owner, names))))


def _plain(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise ProjectError(f"an argument is longer than {MAX_LENGTH} characters")
    return unicodedata.normalize("NFKC", text).strip().strip("<>\"'")


def _repository(text: str) -> str:
    text = re.split("[?#]", _plain(text))[0].rstrip("/")
    if clone := _CLONE.match(text):
        text = f"{clone[1]}/{text[clone.end() :]}"
    # It is not quoted back, since an address for cloning may hold a token.
    if not (match := _URL.fullmatch(text)):
        raise ProjectError(f"the URL must be like https://{GITHUB}/OWNER/neko, with no password")
    host, path = match[1].lower(), match[2]
    if _RESERVED.search(host.partition(":")[0]):
        raise ProjectError(f"{host} is a placeholder, where nobody would find the project")
    if host.removeprefix("www.") == GITHUB:  # where the rest is a page within the repository
        host, path = GITHUB, "/".join(path.split("/")[:3])
    return f"https://{host}{path.removesuffix('.git')}"


def _owner(text: str) -> str:
    if not (match := _OWNER.fullmatch(text)):
        raise ProjectError("a code owner must be like @OWNER or @ORGANISATION/TEAM")
    return f"@{match[1]}"
