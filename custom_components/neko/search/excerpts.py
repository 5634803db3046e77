"""Cuts search results to plain text that a Pi reads in a few seconds."""

import html
import re
from collections.abc import Iterable
from itertools import pairwise

from ..language.ja.text.folding import fold
from ..language.ja.text.written import SENTENCE_START, without_tags
from .providers import Hit

MAX_HITS = 3
TITLE_LENGTH = 20
SNIPPET_LENGTH = 64
MAX_URL_LENGTH = 2000
_READ_LENGTH = 3000

_TAG = re.compile(r"<[/!|]?[a-zA-Z-][^<>]*>")
_MARKDOWN_LINK = re.compile(r"(?:!\[[^\[\]]*|\[([^\[\]]*))\]\([^()]*\)")
_DECORATION = re.compile(r"https?://[!-~]+|\[\.\.\.\]|[*_#=-]{2,}|[|`]|(?<!\S)[#*](?!\S)")


def excerpts(hits: Iterable[Hit], query: str) -> tuple[Hit, ...]:
    """Return the first few distinct pages that say something."""
    kept: dict[str, Hit] = {}
    for hit in hits:
        if len(hit.url) > MAX_URL_LENGTH or not re.fullmatch(r"https?://[^\s<>]+", hit.url):
            continue
        snippet = _cut(_best_part(plain(hit.snippet), query), SNIPPET_LENGTH)
        if snippet and all(hit.url != other.url for other in kept.values()):
            kept.setdefault(snippet, Hit(_cut(plain(hit.title), TITLE_LENGTH), hit.url, snippet))
        if len(kept) == MAX_HITS:
            break
    return tuple(kept.values())


def plain(markup: str) -> str:
    """Return HTML or Markdown as one line of visible text."""
    text = _TAG.sub("", html.unescape(markup[:_READ_LENGTH]))
    text = _DECORATION.sub(" ", _MARKDOWN_LINK.sub(r"\1", text))
    visible = "".join(char for char in text if char.isprintable() or char.isspace())
    # A model's control tokens are written in angle brackets, so none may be left.
    return " ".join(without_tags(visible).split())


def _best_part(text: str, query: str) -> str:
    """Start at the sentence that has most of the query, since pages open with their menus."""
    wanted = set(pairwise(fold(query)))

    def shared(sentence: str) -> int:
        return len(wanted.intersection(pairwise(fold(sentence[:SNIPPET_LENGTH]))))

    if len(text) <= SNIPPET_LENGTH:
        return text
    sentences = SENTENCE_START.split(text)
    return "".join(sentences[sentences.index(max(sentences, key=shared)) :]).strip()


def _cut(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    # Half a number is a wrong number: 3776 must not become 37.
    end = length - 1
    while end and re.fullmatch(r"[\d.,:]{2}", text[end - 1 : end + 1]):
        end -= 1
    return f"{text[:end].rstrip()}…"
