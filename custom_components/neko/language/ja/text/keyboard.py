"""What a Japanese keyboard makes of text that was meant to be ASCII."""

import re
import unicodedata

QUOTES = "「」"

_HYPHEN = re.compile("(?<![ぁ-ヺ])ー|[‐−–—]")  # but not the ー of サーバー.local


def half_width(text: str) -> str:
    """Return it as it would have been typed with the input method off."""
    return _HYPHEN.sub("-", unicodedata.normalize("NFKC", text)).replace("。", ".")
