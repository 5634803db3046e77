"""A form in which names that are written a little differently are equal."""

from ..text.folding import fold


def loose_key(name: str) -> str:
    """Return its letters and digits, so that 「玄関の鍵」 is 「玄関 鍵」."""
    return "".join(each for each in fold(name) if each.isalnum() and each != "の")
