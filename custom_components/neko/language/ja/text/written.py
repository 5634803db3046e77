"""The marks of written Japanese, as web pages and posts have them."""

import re

SENTENCE_START = re.compile(r"^|(?<=[。！？])|(?<=[.!?] )")
BEFORE_HASHTAG = "。、！？"  # as well as a space
HASH_SIGNS = "#＃"

_INERT = str.maketrans("<>", "＜＞")
_INERT_XML = _INERT | str.maketrans("&", "＆")


def without_tags(text: str) -> str:
    """Return it with full-width angle brackets, which read the same and mark nothing up."""
    return text.translate(_INERT)


def without_xml(text: str) -> str:
    """Return it with neither tags nor entities."""
    return text.translate(_INERT_XML)
