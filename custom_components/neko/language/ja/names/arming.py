"""What the modes of an alarm panel are called."""

from ..text.folding import spell

AWAY, DISARMED = "armed_away", "disarmed"
MODE_WORDS = {
    AWAY: "外出 がいしゅつ 留守 るす 不在 お出かけ おでかけ アウェイ away",
    "armed_home": "在宅 ざいたく ホーム home",
    "armed_night": "夜間 やかん 夜 就寝 おやすみ ナイト night",
    "armed_vacation": "旅行 休暇 長期不在 バケーション vacation",
}
_MODES = {spell(word).letters: mode for mode, words in MODE_WORDS.items() for word in words.split()}
_MODES |= dict.fromkeys(("解除", "disarm", DISARMED, "off"), DISARMED)


def arming_mode(said: str) -> str | None:
    """Return the state that 在宅警戒, `home` or `armed_home` asks for."""
    letters = spell(said).letters.removeprefix("armed").removeprefix("arm")
    return _MODES.get(letters.removesuffix("もど").removesuffix("警戒"))
