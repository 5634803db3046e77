"""Cleans addresses, names and keys as they were typed or pasted.

Each `clean_` function raises `ValueError` for what cannot be one.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import Self
from urllib.parse import parse_qs

import aiohttp
from yarl import URL

from .language.ja.text.keyboard import QUOTES, half_width

MAX_HANDLE_LENGTH = 253

_WRAPPING = f" <>\"'`{QUOTES}"
_HOST = re.compile(r"[\w.:%-]+")
# Whatever page or route was open when the address was copied. `/api/chat` is Ollama's.
_API_PATH = re.compile(
    r"(/v1(/(chat|audio)/\w+|/completions|/embeddings|/models|/health)?"
    r"|/api/(chat|generate|tags)|/health|/index\.html)?/*$",
    re.IGNORECASE,
)
_FINGERPRINT = re.compile(r"[0-9a-f]{64}")
_NAME = re.compile(r"[a-z0-9-]{1,63}\.local")
_PROFILE = re.compile(r"(?:/profile/|^at://|^https?://(?!.*/profile/))([^/?#]+)")
_HANDLE = re.compile(r"did:[a-z]+:[\w.:%-]+|([\w.+-]+@)?[a-z0-9-]+(\.[a-z0-9-]+)+", re.ASCII)


class BrokenFingerprintError(ValueError):
    """A private address was cut short or mistyped."""


@dataclass(frozen=True, slots=True)
class ServerAddress:
    """`https://192.168.1.20:4143/#sha256=…&name=pi.local`, or any server's plain URL."""

    root: str
    fingerprint: str | None = None
    name: str | None = None  # finds the same engine after its IP address has changed

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read an address. One that names a certificate is never reached without TLS."""
        root, _, fragment = text.partition("#")
        root, fragment = root.rstrip("/"), fragment.lower()
        if not fragment.startswith("sha"):
            return cls(root)
        fields = {key: values[0] for key, values in parse_qs(fragment).items()}
        fingerprint, name = fields.get("sha256", ""), fields.get("name")
        if not _FINGERPRINT.fullmatch(fingerprint) or (name and not _NAME.fullmatch(name)):
            raise BrokenFingerprintError
        return cls(str(URL(root).with_scheme("https")), fingerprint, name)

    def __str__(self) -> str:
        if not self.fingerprint:
            return self.root
        name = f"&name={self.name}" if self.name else ""
        return f"{self.root}/#sha256={self.fingerprint}{name}"

    @property
    def roots(self) -> list[str]:
        """Return each place where the server may be."""
        return [self.root, *([str(URL(self.root).with_host(self.name))] if self.name else [])]

    def trust(self) -> aiohttp.Fingerprint | bool:
        """Return aiohttp's `ssl`, which it checks before it sends a byte.

        A fingerprint takes the place of authorities, host names and dates, so a Pi's clock does
        not matter. Connections are reused only for the same object.
        """
        return aiohttp.Fingerprint(bytes.fromhex(self.fingerprint)) if self.fingerprint else True

    def is_same_server(self, other: ServerAddress) -> bool:
        """Return whether both name one server. A certificate does, wherever it has moved."""
        return (self.fingerprint or self.root) == (other.fingerprint or other.root)


def as_typed(text: str) -> str:
    """Return it in half-width letters, without invisible marks or the space around it."""
    return "".join(char for char in half_width(text) if unicodedata.category(char) != "Cf").strip()


def as_one_word(text: str) -> str:
    """Return it as typed, without its quotes, or the breaks of a line that was wrapped."""
    return "".join(filter(str.isprintable, "".join(as_typed(text).split()))).strip(_WRAPPING)


def clean_server_url(text: str) -> str:
    """Return a private address, or a model server's root, which may be below a proxy's path."""
    place, _, fragment = as_typed(text).partition("#")
    url = _web_url(place, "http")
    root = url.with_path(_API_PATH.sub("", url.path, count=1))
    return str(ServerAddress.parse(f"{root}#{as_one_word(fragment)}"))


def clean_origin(text: str) -> URL:
    """Return the scheme, host and port of a service on the internet."""
    return _web_url(text, "https").origin()


def clean_host(text: str, port: int) -> tuple[str, int]:
    """Return a host and its port. A port in the text wins over the one that is given."""
    url = _url(text, "tcp")
    return url.host or "", url.explicit_port or port


def clean_handle(text: str, domain: str | None) -> str:
    """Return a Bluesky handle, DID or e-mail address. A bare name is under `domain`."""
    handle = as_one_word(text).lower()
    if profile := _PROFILE.search(handle):
        handle = profile[1]
    handle = handle.removeprefix("@")
    if domain and re.fullmatch(r"[a-z0-9-]+", handle):
        handle += f".{domain}"
    if len(handle) > MAX_HANDLE_LENGTH or not _HANDLE.fullmatch(handle):
        raise ValueError("Not a handle")
    return handle


def last_segment(text: str) -> str:
    """Return the name that ends an address or a path: cats, of m/cats/."""
    return as_one_word(text).partition("?")[0].rstrip("/").rpartition("/")[2]


def clean_key(text: str) -> str:
    """Return a key that a public service issued."""
    key = as_one_word(text).removeprefix("Bearer")
    if not re.fullmatch(r"[!-~]{1,500}", key):
        raise ValueError("Not a key")
    return key


def clean_server_key(text: str) -> str:
    """Return a key that the owner chose, which may be empty, or hold spaces and quotes."""
    key = as_typed(text)
    if not (key.isascii() and key.isprintable()):
        raise ValueError("Not a key")
    return key


def _web_url(text: str, scheme: str) -> URL:
    url = _url(text, scheme)
    if url.scheme not in ("http", "https") or url.user:
        raise ValueError("Not an HTTP address")
    return url


def _url(text: str, scheme: str) -> URL:
    text = as_typed(text).strip(_WRAPPING)
    if text.count(":") > 1 and not re.search(r"[\[/]", text):  # a bare IPv6 address
        text = f"[{text}]"
    url = URL(text if "://" in text else f"{scheme}://{text}")
    if url.host in ("http", "https") or not _HOST.fullmatch(url.host or ""):  # http:/host
        raise ValueError("Not an address")
    return url
