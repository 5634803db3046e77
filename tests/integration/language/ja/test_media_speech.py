"""What is said to TVs and speakers. The examples are model-labelled."""

import random
from datetime import UTC, datetime

import pytest

from custom_components.neko.language.ja.names.media import matching_key, matching_source
from custom_components.neko.language.ja.names.names import Names
from custom_components.neko.language.ja.reflex import ReadingContext, Reflex
from custom_components.neko.language.ja.reflex.meanings import Choose, Control, Use
from custom_components.neko.language.ja.reflex.media import search_before
from custom_components.neko.language.ja.reflex.needs_no_name import is_plain
from custom_components.neko.language.ja.text.folding import spell
from custom_components.neko.types.catalog import Area, Catalog, Device, Kind
from custom_components.neko.types.commands import Action

LIVING, BED, STUDY = (Area(each, (each,)) for each in ("リビング", "寝室", "書斎"))
ACTIONS = "on off volume mute unmute play pause stop next previous search seek channel select"
ALL = frozenset(map(Action, ACTIONS.split()))
DEVICES = (
    Device("tv", Kind.MEDIA_PLAYER, ("テレビ",), LIVING, "tv", ALL - {Action.SEARCH}),
    Device("speaker", Kind.MEDIA_PLAYER, ("スピーカー",), LIVING, "speaker", ALL),
    Device("sonos", Kind.MEDIA_PLAYER, ("Sonos",), BED, "speaker", ALL),
)
STATES = {"tv": "on", "speaker": "playing", "sonos": "idle"}
NOW = datetime(2026, 12, 23, 12, tzinfo=UTC)

MEANINGS = {
    "tv channel NHK": "NHKにして ＮＨＫつけて NHK総合に合わせて つけて、NHK",
    "tv channel Eテレ": "タマ、Eテレ見せて NHKからEテレに変えて 教育テレビが見たいなあ",
    "tv channel 8": "テレビ8にして 8チャンにしてくれへん 八チャンネル チャンネルを8に"
    " 4チャン、いや8チャン",
    "tv channel +1": "チャンネル変えて 次のチャンネル チャンネル回して "
    "番組変えて 別の番組にして チャンネル一つ上げて",
    "tv channel -1": "前のチャンネルにして チャンネル下げて",
    "tv select HDMI2": "テレビの入力をHDMI2にして エイチディーエムアイ２に切り替えて",
    "tv select 入力切替": "入力切替 入力を切り替えて",
    "tv select Netflix": "ネットフリックス見たい ネトフリつけてや テレビでNetflix開いて",
    "tv volume -5": "テレビうるさい テレビの音がうるさいなあ",
    "tv on": "テレビ見たい TVつけて",
    "speaker search ジャズ": "ジャズかけて なんかジャズでも流してくれる？ タマジャズお願い"
    " Spotifyでジャズかけて ジャズをアップルミュージックで流して"
    " かけて、ジャズ 演歌、いやジャズかけて",
    "sonos search ジャズ": "寝室で演歌じゃなくてジャズかけて ジャズを寝室のスピーカーで流して",
    "speaker search あいみょん": "タマちゃんあいみょんかけて あいみょんが聴きたい",
    "speaker search 夜に駆ける": "夜に駆ける流して",
    "speaker search 千の風になって": "千の風になってをかけて",
    "speaker search リラックスできる曲": "なんかリラックスできる曲かけて",
    "speaker search ラジオ": "ラジオつけて ラジオ聞きたい",
    "speaker search 嵐の曲; speaker select shuffle_on": "嵐の曲をシャッフルでかけて",
    "speaker play": "音楽かけて スポティファイで音楽かけて 何か音楽かけて 音楽が聴きたい",
    "speaker next": "次 曲変えて 違う曲にして 次の曲流して 一曲飛ばして",
    "speaker next 2": "2曲飛ばして 二曲先に進めて 2曲スキップして 2つ先の曲にして",
    "speaker previous": "曲戻して 1曲戻して 一つ前の曲",
    "speaker previous 3": "3曲戻して 3つ前の曲にして 三曲前の曲かけて",
    "speaker select Spotify": "Spotifyかけて",
    "speaker pause": "ストップ 止めて ラジオ消して 雨の音止めて",
    "speaker seek -30": "30秒戻して 三十秒巻き戻して 30秒前に戻して",
    "speaker seek +90": "1分30秒飛ばして 1分半進めて 90秒早送り",
    "speaker seek 0": "もう一回最初から 曲の頭に戻して この曲もう一回 もう一回かけて",
    "speaker select shuffle_off": "シャッフルやめて シャッフルをオフにして",
    "speaker select repeat_one": "リピートして この曲繰り返して",
    "now_playing speaker": "この曲なに？ 誰の曲？ これ誰が歌ってるの 今流れてる曲なんていうの",
    "now_playing tv": "今何チャンネル？ 今のチャンネルは？",
    "schedule_add": "7時にNHKつけて 30分後に雨の音流して",
}
LEFT_ALONE = (
    "鍵かけて 掃除機かけて 電話かけて 毛布かけて 水流して 迷惑かけて 醤油かけて アイロンかけて"
    " お母さんに電話かけて 声かけて 聞き流して 追いかけて 出かけて 話聞かせて 何かけて 3分かけて"
    " あなたの趣味を聞かせて ジャズかけないで ジャズかけたよ ジャズかけてって言ってた"
    " あとでジャズかけて 雨降ったらジャズかけて NHKにしないで NHK見た？ YouTube見たいって"
    " YouTube消して この曲いいね 繰り返して 最初から教えて チャンネル登録して おばあちゃんにして"
    " ずっとこの曲流して はっちゃん 30分後に戻して 128かける7"
    " 2曲飛ばした 2曲飛ばさないで 2曲かけて あと2曲 2曲目 2つ戻して 0曲飛ばして"
    " 番組変えないで この番組にして"
)


@pytest.fixture(scope="module")
def reflex():
    return Reflex(Names(Catalog((LIVING, BED, STUDY), DEVICES)), "タマ")


def read(reflex, text, here=LIVING, states=STATES):
    return reflex.understand(text, ReadingContext(here, states.get, today=NOW.date(), now=NOW))


def describe(request):
    match request:
        case Control(devices, command):
            amount = f"{command.step:+g}" if command.step else command.value
            amount = command.presses or amount
            detail = command.option or (
                f"{amount:g}" if isinstance(amount, int | float) else amount
            )
            return " ".join(filter(None, (devices[0].entity_id, command.action, detail)))
        case Use(call):
            return f"{call.tool} {call.arguments.get('entity_id', '')}".strip()
    return str(request)


@pytest.mark.parametrize("meaning", MEANINGS)
def test_it_is_understood(reflex, meaning):
    for text in MEANINGS[meaning].split():
        understanding = read(reflex, text)
        assert understanding, text
        assert "; ".join(map(describe, understanding.requests)) == meaning, text


def test_a_channel_may_be_followed_by_fewer_words(reflex):
    after = ReadingContext(LIVING, STATES.get, read(reflex, "NHKにして").dialogue)
    for text, meaning in {
        "次": "tv channel +1",
        "もう一個次": "tv channel +1",
        "一つ前": "tv channel -1",
        "やっぱり6にして": "tv channel 6",
        "音量を6にして": "tv volume 6",
        "次の曲": "tv next",
    }.items():
        understanding = reflex.understand(text, after)
        assert understanding, text
        assert describe(*understanding.requests) == meaning, text


def test_nothing_new_is_done_when_overheard(reflex):
    for text in " ".join(MEANINGS.values()).split():
        plain = is_plain(reflex.names, spell(text).letters, read(reflex, text), follows_up=False)
        assert plain == (text in ("TVつけて", "音楽かけて")), text


def test_other_speech_works_no_player(reflex):
    for text in LEFT_ALONE.split():
        requests = understanding.requests if (understanding := read(reflex, text)) else ()
        assert not any(isinstance(each, Control | Choose) for each in requests), text


def test_only_a_bare_title_has_to_be_found_first(reflex):
    for here in (LIVING, STUDY):
        for text in ("パプリカかけて", "ゆかり流して", "あいみょんが聞きたい"):
            assert search_before(text, read(reflex, text, here)), text
        for text in ("ジャズかけて", "嵐の曲かけて", "パプリカ再生して", "Spotifyでパプリカかけて"):
            assert not search_before(text, read(reflex, text, here)), text


def test_the_owners_script_comes_before_a_reader():
    orders = {
        "NHK": "NHKつけて",
        "雨の音": "雨の音流して",
        "ジャズ": "ジャズお願い",
        "ラジオ": "ラジオつけて",
        "シャッフル": "シャッフルして",
        "追い焚き": "追い焚きして",
        "アナウンス": "アナウンスして",
        **{each: each for each in ("スマホ鳴らして", "明日の天気", "パパにメッセージ", "1たす1")},
    }
    on = frozenset({Action.ON})
    scripts = (Device(name, Kind.SCRIPT, (name,), actions=on) for name in orders)
    reflex = Reflex(Names(Catalog((LIVING, BED, STUDY), (*DEVICES, *scripts))), "タマ")
    heard = {text: describe(*read(reflex, text).requests) for text in orders.values()}
    assert heard == {text: f"{name} on" for name, text in orders.items()}


def test_vague_words_need_something_playing(reflex):
    silent = dict.fromkeys(STATES, "off")
    for text in ("次", "最初から", "リピートして"):
        assert read(reflex, text, states=silent) is None, text
    assert describe(*read(reflex, "ストップ", states=silent).requests) == "stop_speech"


def test_a_player_in_another_room_is_asked_about(reflex):
    for text in ("NHKにして", "ジャズかけて", "ストップ"):
        assert isinstance(read(reflex, text, STUDY).requests[0], Choose), text


def test_a_title_is_always_a_part_of_what_was_said(reflex):
    words = "ジャズ 寝室 で の 曲 を かけて 夜に 7時 シャッフル タマ 、 ？ 8 チャン いや ー ﾍﾟ"
    draw = random.Random(14)
    for _ in range(400):
        text = "".join(draw.choices(words.split(), k=draw.randint(1, 6))) + "流して"
        for each in understanding.requests if (understanding := read(reflex, text)) else ():
            if isinstance(each, Control) and each.command.action is Action.SEARCH:
                assert spell(each.command.option).letters in spell(text).letters, text


@pytest.mark.parametrize(
    ("said", "found"),
    [
        ("アマプラ", "Amazon Prime Video"),
        ("HDMI2", "HDMI 2 (ARC)"),
        ("地デジ", "Live TV"),
        ("NHK", "ＮＨＫ総合１・大阪"),
        ("YouTube", None),
        ("HDMI", None),
        ("BS", None),
        ("日テレ", None),
    ],
)
def test_a_source_is_never_only_near(said, found):
    sources = ["Amazon Prime Video", "HDMI 1", "HDMI 2 (ARC)", "Live TV", "YouTube Kids"]
    assert matching_source(said, [*sources, "BS日テレ", "ＮＨＫ総合１・大阪"]) == found


def test_keys_are_known_as_owners_name_them():
    keys = ["音量アップ", "vol-", "ｃｈ＋", "10ch", "オン/オフ"]
    meanings = ("volume_up", "volume_down", "channel_up", "10", "power", "1", "on")
    assert [matching_key(each, keys) for each in meanings] == [*keys, None, None]
