"""The words for the ways that a camera turns, and what the model is asked of its picture."""

from .text.folding import fold

PICTURE_TASK = "この写真に写っているものと、人がいれば何をしているかを、日本語で2文以内に述べて。"

_DIRECTIONS = {"左": "left", "右": "right", "上": "up", "下": "down"}
_DIRECTIONS |= {"ひだり": "left", "みぎ": "right", "うえ": "up", "した": "down"}


def direction_of(word: str) -> str:
    """Return the English for a direction, or the word itself."""
    return _DIRECTIONS.get(fold(word), word)
