"""Whether unread words name a device."""

import random

from custom_components.neko.language.ja.names.mentions import names_device
from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.types.catalog import Area, Catalog, Device

LIVING, BEDROOM = Area("living", ("リビング",)), Area("bed", ("寝室",))
NAMES = Names(
    Catalog(
        (LIVING, BEDROOM),
        (
            Device("switch.stove", "switch", ("ストーブ",), LIVING),
            Device("switch.bed_stove", "switch", ("寝室のストーブ",), BEDROOM),
            Device("switch.kotatsu", "switch", ("こたつのプラグ",), LIVING),
            Device("switch.microwave", "switch", ("電子レンジ",), LIVING),
            Device("switch.towel", "switch", ("Towel warmer",), BEDROOM),
            Device("cover.gate", "cover", ("門",), None, "gate"),
            Device("scene.film", "scene", ("映画モード",)),
        ),
    )
)


def named(text, here=LIVING):
    devices = NAMES.catalog.devices
    return {each.entity_id for each in devices if names_device(NAMES, text, each, here)}


def test_a_name_or_a_common_word_means_the_one_in_the_room():
    assert named("ストーブに頑張ってもらおうか") == {"switch.stove"}
    assert named("ﾋｰﾀｰが恋しい", BEDROOM) == {"switch.bed_stove"}
    assert named("ベッドルームのすとーぶ、頼むわ") == {"switch.bed_stove"}
    assert named("おこたが恋しい") == {"switch.kotatsu"}
    assert named("映画モードってやつを頼む") == {"scene.film"}
    assert named("I could do with the warmer") == {"switch.towel"}


def test_a_hint_a_part_of_a_word_and_what_is_set_aside_name_nothing():
    for text in (
        "寒いなあ",
        "暖房が欲しい",
        "オレンジを温めたい",
        "専門の話",
        "ストーブじゃなくて別ので暖めて",
        "ストーブは使わないで暖かくして",
        "ストーブはつけないで暖めて",
        "ストーブの灯油を買いたい",
        "Heat the room, but not the warmer",
    ):
        assert named(text) == set(), text
    assert named("ストーブ頼む", None) == set()


def test_other_words_around_a_name_change_nothing():
    rng = random.Random(15)
    words = ["なんだか", "今日は", "寒い", "、", " ", "そろそろ", "(", "*", "🙂", "2"]
    for _ in range(100):
        before, after = ("".join(rng.choices(words, k=3)) for _ in range(2))
        assert named(f"{before}{after}") == set()
        assert named(f"{before}こたつ{after}") == {"switch.kotatsu"}
