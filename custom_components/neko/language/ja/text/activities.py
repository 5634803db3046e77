"""The usual activities. Any other word is kept as it was given."""

from .folding import fold

WORDS = {
    "working": ("仕事", "作業", "在宅勤務"),
    "studying": ("勉強", "宿題"),
    "eating": ("食事", "ご飯", "ごはん", "朝食", "昼食", "夕食"),
    "cooking": ("料理",),
    "sleeping": ("睡眠", "就寝", "昼寝"),
    "relaxing": ("休憩", "くつろぎ"),
    "watching_tv": ("テレビ鑑賞", "テレビ"),
    "reading": ("読書",),
    "exercising": ("運動", "筋トレ"),
    "cleaning": ("掃除",),
    "bathing": ("入浴", "風呂", "お風呂"),
    "away": ("外出",),
}
_BY_WORD = {fold(word): key for key, words in WORDS.items() for word in (key, *words)}


def activity_key(word: str) -> str:
    """Return `working` for 仕事中."""
    return _BY_WORD.get(fold(word).removesuffix("中"), word)


def with_keys(query: str) -> str:
    """Add to a query the keys of the activities that it names."""
    folded = fold(query)
    return " ".join([query, *{key: None for word, key in _BY_WORD.items() if word in folded}])
