"""TVs, speakers and remotes, with entities that behave as their integrations' do."""

import asyncio
from datetime import timedelta

import probatio
import pytest
from homeassistant.components.media_player import BrowseMedia, SearchMedia
from homeassistant.components.media_player import MediaPlayerEntityFeature as Feature
from homeassistant.components.remote import RemoteEntityFeature
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util import dt as dt_util

from demo.devices import MediaPlayer, Remote, Switch
from measure.scripted import Reply

ROOM = "寝室"
LIBRARY = [
    ["track", "Jazz", "Queen"],
    ["playlist", "Jazz Classics"],
    ["track", "Lemon", "米津玄師"],
    ["artist", "米津玄師"],
    ["track", "アイドル", "別の人"],
    ["track", "アイドル", "YOASOBI"],
    ["track", "崖の上のポニョ", "大橋のぞみ"],
    ["track", "アンパンマンのマーチ", "ドリーミング"],
    ["radio", "J-WAVE 81.3 FM"],
]
POWER = Feature.TURN_ON | Feature.TURN_OFF
SKIPS = Feature.NEXT_TRACK | Feature.PREVIOUS_TRACK


def fields(entity_id, name, **more):
    return {"id": entity_id, "name": name, "area": ROOM, "state": "off", **more}


def speaker(**more):
    return fields("media_player.speaker", "スピーカー", device_class="speaker", **more)


def node(title, sort, content_id, children=None, holds=None):
    return BrowseMedia(
        title=title,
        media_class=sort,
        media_content_type=sort,
        media_content_id=content_id,
        can_play=False,
        can_expand=sort == "directory",
        children=children,
        children_media_class=holds,
    )


class Tv(MediaPlayer):
    """Notes what it is sent."""

    def __init__(self, integration, features, **more):
        more |= {"integration": integration, "device_class": "tv", "hardware": "テレビ"}
        super().__init__(fields("media_player.bed_tv", "テレビ", **more))
        self._attr_supported_features = features
        self.sent = []

    volume_level = None

    async def async_turn_on(self):
        self.sent.append("power")
        self.change(state="on")

    async def async_turn_off(self):
        self.sent.append("power")
        self.change(state="off")

    async def async_volume_up(self):
        self.sent.append("vol-up")

    async def async_media_next_track(self):
        self.sent.append("next")

    async def async_play_media(self, media_type, media_id, **kwargs):
        self.sent.append(f"{media_type} {media_id}")


class Bravia(Tv):
    """It lists inputs as sources once it is on, and apps and channels only in its tree."""

    def __init__(self):
        lists = Feature.SELECT_SOURCE | Feature.BROWSE_MEDIA | Feature.PLAY_MEDIA
        super().__init__("braviatv", POWER | SKIPS | lists, assumed=True)

    async def async_turn_on(self):
        await super().async_turn_on()
        self.hass.loop.call_soon(self._list_inputs)

    def _list_inputs(self):
        self._attr_source_list = ["HDMI 1", "HDMI 2 (eARC/ARC)"]
        self.change()

    async def async_browse_media(self, media_content_type=None, media_content_id=None):
        stations = ("ＮＨＫＥテレ１東京", "ＮＨＫ総合１・東京", "ＢＳフジ", "フジテレビ")
        children = {
            None: [
                node("Applications", "directory", "apps", holds="app"),
                node("Channels", "directory", "channels", holds="channel"),
            ],
            "apps": [node(each, "app", each) for each in ("YouTube Music", "YouTube")],
            "channels": [node(each, "channel", f"tv:isdbt?{n}") for n, each in enumerate(stations)],
        }
        return node("Sony TV", "directory", "", children[media_content_id])


async def added(home, device):
    await home.async_add(device)
    return device


async def test_a_bravia_is_turned_on_and_then_asked_for_its_own_lists(home, say):
    tv = await added(home, Bravia())
    assert "HDMI 2" in await say("入力をHDMI2にして", ROOM)
    assert (tv.sent, tv.source) == (["power"], "HDMI 2 (eARC/ARC)")
    await say("入力切り替えて", ROOM)
    assert tv.source == "HDMI 1"
    for text in ("NHKにして", "フジテレビ見たい", "4チャンにして", "ユーチューブつけて"):
        await say(text, ROOM)
    assert tv.sent[1:] == ["channel tv:isdbt?1", "channel tv:isdbt?3", "channel 041", "app YouTube"]
    tv.sent.clear()
    assert "ない" in await say("毎日放送にして", ROOM)
    assert "ない" in await say("ネトフリ見たい", ROOM)
    assert "できぬ" in await say("次のチャンネル", ROOM)  # it would skip a video
    assert tv.sent == []
    tv.change(state="off")
    await say("Huluつけて", ROOM)
    assert tv.state == "off"
    tv.sent.clear()
    await say("テレビつけてNHKにして", ROOM)
    assert tv.sent == ["power", "channel tv:isdbt?1"]


async def test_channels_are_told_undone_and_open_to_actions(home, say, act):
    tv = fields("media_player.bed_tv", "レグザ", device_class="tv", channel=4)
    tv = await added(home, MediaPlayer(tv))
    assert "1チャンネルにし" in await say("NHKつけて", ROOM)
    assert (tv.state, tv.fields["channel"]) == ("on", 1)
    await say("テレビ8にして", ROOM)
    await say("元に戻して", ROOM)
    await say("チャンネル変えて", ROOM)
    assert "レグザは2チャンネルである。" in await say("今何チャンネル？", ROOM)
    await act("control_device", name="レグザ", action="channel", value=6)
    await act("ir_send", device="レグザ", action="channel_down")
    assert (await act("observe", target="playing:レグザ"))["channel"] == "5"
    with pytest.raises((HomeAssistantError, probatio.Invalid)):
        await act("control_device", name="レグザ", action="seek", option="NHK")


async def test_a_viera_takes_channels_only_by_its_remote_which_is_no_second_tv(home, say):
    tv = await added(home, Tv("panasonic_viera", POWER | SKIPS | Feature.PLAY_MEDIA, state="on"))
    assert "できぬ" in await say("4チャンネルにして", ROOM)
    keys = fields("remote.tv", "テレビ", integration="panasonic_viera", hardware="テレビ")
    remote = await added(home, Remote(keys))
    for text in ("4チャンネルにして", "次のチャンネル", "テレビ消して"):
        await say(text, ROOM)
    assert remote.fields["sent"] == ["NRC_D4-ONOFF", "NRC_CH_UP-ONOFF"]
    assert tv.sent == ["power"]


async def test_a_power_key_that_toggles_is_not_called_on_or_off(home, say):
    tv = await added(home, Tv("nature_remo", POWER | Feature.VOLUME_STEP | SKIPS, assumed=True))
    await say("寝室の全部消して", ROOM)
    assert tv.sent == []
    assert "電源ボタンを押し" in await say("テレビつけて", ROOM)
    await say("テレビの音量3つ上げて", ROOM)
    await say("テレビの音大きくして", ROOM)
    assert "20回まで" in await say("テレビの音量を50上げて", ROOM)
    assert "できぬ" in await say("NHKにして", ROOM)
    assert tv.sent == ["power", *["vol-up"] * 4]


async def test_a_remote_presses_only_keys_that_it_lists(home, say):
    keys = ["電源", "音量+", "音量-", "消音", "1", "ch+", "入力切替", "netflix"]
    remote = fields("remote.tv", "Nature Remo テレビ", integration="nature_remo", commands=keys)
    remote = await added(home, Remote(remote))
    assert "電源ボタンを押し" in await say("テレビつけて", ROOM)
    for text in ("テレビの音2つ下げて", "テレビをミュートして", "NHKにして", "次のチャンネル"):
        await say(text, ROOM)
    for text in ("入力切替", "ネトフリ見たい", "8チャンネルにして", "テレビの音量20にして"):
        await say(text, ROOM)
    pressed = ["電源", "音量-", "音量-", "消音", "1", "ch+", "入力切替", "netflix"]
    assert remote.fields["sent"] == pressed


async def test_a_remote_for_a_garage_is_an_entrance(home, say):
    named = await added(home, Remote(fields("remote.garage", "ガレージのリモコン")))
    keyed = await added(home, Remote(fields("remote.hub", "ぽんた", commands=["on", "解錠"])))
    await say("ガレージのリモコンつけて", ROOM)
    assert "暗証番号" in await say("ぽんたつけて", ROOM)
    assert (named.state, keyed.fields.get("sent")) == ("off", None)


async def test_a_hub_starts_an_activity(home, act):
    class Harmony(Remote):
        _attr_supported_features = RemoteEntityFeature.ACTIVITY
        _attr_activity_list = ("映画", "ゲーム")

        async def async_turn_on(self, activity=None, **kwargs):
            self._attr_current_activity = activity
            self.change(state="on")

    hub = await added(home, Harmony(fields("remote.hub", "ハーモニー")))
    await act("control_device", name="ハーモニー", action="select", option="げーむ")
    assert (hub.state, hub.current_activity) == ("on", "ゲーム")


async def test_an_infrared_switch_says_what_it_cannot_do_and_no_other_tv_is_changed(home, say):
    await added(home, Switch(fields("switch.tv", "テレビ", state="on", assumed=True)))
    before = home.snapshot()
    for text in ("テレビの音大きくして", "NHKにして", "YouTube見たい", "テレビうるさい"):
        assert "できぬ" in await say(text, ROOM), text
    assert not home.changed_since(before)


async def test_music_is_found_by_the_players_search_and_named_as_found(home, say):
    player = await added(home, MediaPlayer(speaker(library=LIBRARY, track=1)))
    await added(home, Bravia())
    for text, title in {
        "音楽かけて": "Jazz Classics",
        "米津玄師の曲流して": "米津玄師",
        "YOASOBIのアイドルを再生して": "YOASOBI - アイドル",
        "崖の上のポニョかけて": "大橋のぞみ - 崖の上のポニョ",
        "アンパンマンの歌かけて": "ドリーミング - アンパンマンのマーチ",
        "ラジオつけて": "J-WAVE 81.3 FM",
        "ジャズかけて、音量下げて": "Jazz Classics",
        "ジェイウェーブ流して": "J-WAVE 81.3 FM",
    }.items():
        assert f"「{title}」を再生し" in await say(text, ROOM), text
        assert title.endswith(player.media_title)
    assert player.fields["volume"] == 25
    assert "見つからぬ" in await say("演歌かけて", ROOM)
    track = player.fields["track"]
    assert "2曲先へ進め" in await say("2曲飛ばして", ROOM)
    assert "20回まで" in await say("50曲飛ばして", ROOM)
    assert player.fields["track"] == track + 2
    await say("ラジオ消して", ROOM)
    assert player.state == "paused"


async def test_a_result_that_has_nothing_to_do_with_the_words_is_not_played(home, say, act, server):
    class Eager(MediaPlayer):
        async def async_search_media(self, query):
            await asyncio.sleep(0)
            return SearchMedia(result=[self._item(index) for index in range(5)])

    library = [["track", "Train", "Kiss"], ["artist", "The Beatles"], ["artist", "五十嵐"]]
    library += [["podcast", "雨の音と暮らし"], ["track", "ゆかりの地", "誰か"]]
    player = await added(home, Eager(speaker(library=library)))
    for text in ("雨の音流して", "嵐の曲かけて", "あいみょん再生して"):
        assert "見つからぬ" in await say(text, ROOM), text
    for text in ("ゆかりかけて", "パズルかけて"):
        server.will(Reply("cannot"))
        assert "できぬ" in await say(text, ROOM), text
    assert player.state == "off"
    done = await act("control_device", name="スピーカー", action="play", option="ビートルズ")
    assert done["results"][0]["option"] == player.media_title == "The Beatles"


async def test_a_player_with_no_search_has_only_its_sources(home, say):
    player = await added(home, MediaPlayer(speaker(sources=["CD", "Tuner"], source="CD")))
    assert "探すことはできぬ" in await say("米津玄師の曲かけて", ROOM)
    assert player.state == "off"
    await say("ラジオつけて", ROOM)
    assert (player.state, player.source) == ("on", "Tuner")


async def test_what_is_playing_is_told_shuffled_and_moved_in(home, say):
    playing = {"state": "playing", "title": "Lemon", "artist": "米津玄師", "second": 40}
    player = MediaPlayer(speaker(shuffle=False, repeat="off", **playing))
    player._attr_media_position_updated_at = dt_util.utcnow() - timedelta(minutes=10)
    player._attr_media_duration = 3600
    await added(home, player)
    assert "米津玄師の「Lemon」である。" in await say("この曲なに？", ROOM)
    assert "30秒戻し" in await say("30秒戻して", ROOM)
    assert 610 <= player.media_position < 700
    assert "長くない" in await say("1時間飛ばして", ROOM)
    for text in ("もう一回最初から", "シャッフルして", "この曲リピートして", "ストップ"):
        await say(text, ROOM)
    assert (player.media_position, player.shuffle, player.repeat) == (0, True, "one")
    assert player.state == "paused"
