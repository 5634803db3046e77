"""「電気を消す」, 「消そう」 and 「明かりが欲しい」, and two orders for different readers."""

import pytest

from custom_components.neko.language.ja.reflex import ReadingContext
from custom_components.neko.language.ja.reflex.needs_no_name import is_plain
from custom_components.neko.language.ja.text.folding import spell
from tests.integration.language.ja.conftest import AREAS

# Each with the plain order that it stands for.
MILD = {
    "照明を消す": "照明を消して",
    "テレビ消す": "テレビ消して",
    "カーテンを閉めよう": "カーテンを閉めて",
    "エアコン止めようよ": "エアコン止めて",
    "エアコンを26度にしましょう": "エアコンを26度にして",
    "テレビの音量を下げる": "テレビの音量を下げて",
    "照明をオレンジに変えられますか": "照明をオレンジに変えて",
    "照明を青にすることはできますか": "照明を青にして",
    "ルンバで掃除する": "ルンバで掃除して",
    "明かりが欲しい": "電気つけて",
    "もっと明かりがほしいな": "もっと電気を明るくして",
    "暖房が欲しい": "暖房つけて",
    "青い照明をちょうだい": "照明を青にして",
}


@pytest.mark.parametrize(("said", "order"), MILD.items())
def test_it_is_an_order_only_when_it_is_said_to_the_cat(hear, reflex, names, said, order):
    assert hear(said) == hear(order) is not None
    read = reflex.understand(said, ReadingContext(AREAS["living"], lambda _: "on"))
    for follows_up in (False, True):
        assert not is_plain(names, spell(said).letters, read, follows_up=follows_up)


@pytest.mark.parametrize(
    "said",
    [
        *("電気消すね", "電気消します", "電気消しとく", "電気消してくる", "電気消す？"),
        *("電気消そうかな", "電気消そうか", "電気消さなきゃ", "電気を消すな", "電気を消すのは私"),
        *("カーテンが開く", "エアコン止まる", "帰る", "掃除する", "掃除しよう", "そうしよう"),
        *("テレビが欲しい", "エアコンが欲しい", "鍵ください", "ご飯作って", "電気を作る"),
        *("電気って消せるの？", "電気を消すと暗い", "鍵かけて出かけるね"),
        *("この扇風機静かでいいね", "エアコン26度でいいよね", "暗い照明をお願い"),
    ],
)
def test_what_the_speaker_will_do_or_would_like_to_own_changes_nothing(reflex, said):
    read = reflex.understand(said, ReadingContext(AREAS["living"], lambda _: "on"))
    assert not (read and reflex.may_act(said))


def test_a_bare_word_on_loudness_is_for_what_plays_in_the_room(hear):
    assert hear("もう少し大きく") == "media_player.tv volume +5"
    assert hear("静かにして") == "media_player.tv mute"
    assert hear("もう少し静かにして") == "media_player.tv volume -5"
    assert hear("静かにして", "bed") is None


def test_an_order_may_be_followed_by_a_request_of_any_sort(hear):
    assert hear("照明つけて、牛乳を買い物リストに入れて") == "light.living on; add 牛乳"
    assert hear("照明つけて、いや、牛乳を買い物リストに入れて") == "add 牛乳"


def test_nobody_knows_whose_room_is_mine(hear):
    assert hear("私の書斎のブラインド閉めて") == "cover.blind close"
    assert hear("私の部屋の電気を消して") is None


def test_a_complaint_moves_what_could_be_its_cause_in_the_room(hear):
    assert hear("暗いなあ", "child") == "light.child on"
    assert hear("ここは明るすぎる") == "light.living brightness -20"
    assert hear("音が大きすぎる") == "media_player.tv volume -5"
    assert hear("全然聞こえない → もっと") == "media_player.tv volume +5"
    for room, remark in [
        *(
            ("child", each)
            for each in ("明るすぎる", "うるさい", "聞こえない", "暗いね", "暗かった")
        ),
        *(("living", each) for each in ("外が暗い", "まぶしい", "エアコンがうるさい", "暗い？")),
    ]:
        assert hear(remark, room) is None, remark
