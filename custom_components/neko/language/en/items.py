"""Splits "milk, eggs and mac and cheese" into the items of a list."""

import re

# Names of one thing. A pair that is as often two, like "bread and butter", needs a noun after it.
_ONE_THING = re.compile(
    r"\b(?:half and half|mac(?:aroni)? and cheese|fish and chips|pork and beans|sweet and sour"
    r"|salt and vinegar|sour cream and onion|cookies and cream|ben and jerry|head and shoulders"
    r"|arm and hammer|m and m|black and white"
    r"|(?:salt and pepper|bread and butter|cheese and onion|fruit and nut|oil and vinegar)"
    r"(?= (?:chip|crisp|shaker|grinder|mill|pickle|pudding|bar|mix|dressing)))(?:s|\b)",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r",? and |, ", re.IGNORECASE)
_ARTICLE = re.compile("^(?:some|the) ", re.IGNORECASE)


def split_items(written: str) -> tuple[str, ...]:
    """Return each item once, in its own spelling."""
    names = [each.span() for each in _ONE_THING.finditer(written)]
    items: dict[str, str] = {}
    start = 0
    for found in _SEPARATOR.finditer(f"{written}, "):
        item = _ARTICLE.sub("", written[start : found.start()].strip())
        following = _SEPARATOR.split(written[found.end() :])[0]
        halves = "," not in found[0] and item.lower() == following.lower()
        if not (halves or any(first < found.start() < end for first, end in names)):
            items.setdefault(item.lower(), item)
            start = found.end()
    return tuple(filter(None, items.values()))
