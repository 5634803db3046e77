"""Replies that are made as audio while the engine is idle."""

import asyncio
import json
import random
from dataclasses import dataclass
from pathlib import Path

import pytest
from homeassistant.components import assist_pipeline, tts
from homeassistant.core import Context
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_fire_time_changed

from custom_components.neko.agent.ready.replies import REVIEW_INTERVAL
from custom_components.neko.server.wav import Sound
from custom_components.neko.types.catalog import Label
from custom_components.neko.types.facts import Fact, Listed
from measure.first_sound_clients import METADATA, Dictation
from tests.integration.fake_engine import FakeEngine, voiced
from tests.integration.phrases import JAPANESE
from tests.integration.pipeline import pipelines
from tests.integration.waiting import finished, next_poll, until

READY = "custom_components.neko.agent.ready"
TALLY = "neko.replies"


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(f"{READY}.quiet.QUIET_S", 0)
    monkeypatch.setattr(f"{READY}.quiet.POLL_S", 0.01)
    monkeypatch.setattr(f"{READY}.replies.AFTER_FAILURE_S", 0)
    monkeypatch.setattr(f"{READY}.replies.MAX_SOUNDS", 50)
    monkeypatch.setattr("custom_components.neko.agent.idle_work.QUIET_S", 0.01)


@dataclass
class Phone:
    """Any client of Assist but Neko's own satellite."""

    hass: object
    engine: FakeEngine
    entry: object
    dictation: Dictation | None = None

    async def __call__(self, text):
        """Return what was heard, and what of it had to be synthesised."""
        events, self.dictation.text = [], text

        async def microphone():
            yield bytes(3200)

        with self.entry.runtime_data.agent.idle.busy(interrupt=False):
            self.engine.spoken.clear()
            await assist_pipeline.async_pipeline_from_audio_stream(
                self.hass,
                context=Context(),
                event_callback=events.append,
                stt_metadata=METADATA,
                stt_stream=microphone(),
                pipeline_id=pipelines(self.hass)[0].id,
                tts_audio_output={tts.ATTR_PREFERRED_FORMAT: "wav"},
            )
            stream = tts.async_get_stream(self.hass, events[0].data["tts_output"]["token"])
            audio = b"".join([each async for each in stream.async_stream_result()])
            await finished("tts_load_data_into_cache")
            waited_for = [each["input"] for each in self.engine.spoken]
        await self.idle()
        return Sound.from_wav(audio).pcm.decode("utf-16-le"), waited_for

    async def idle(self):
        await self.hass.async_block_till_done()
        ready = self.entry.runtime_data.agent.ready
        ready.async_review()
        await until(lambda: not ready.is_working)

    async def makes_nothing(self):
        self.engine.spoken.clear()
        self.entry.runtime_data.agent.ready.async_review()
        await asyncio.sleep(0.1)
        assert self.engine.spoken == []

    def file_of(self, text):
        [file] = [each for each in self.files() if each.read_bytes().endswith(voiced(text))]
        return file

    def lose(self, text):
        self.file_of(text).unlink()

    def files(self):
        return list(Path(self.hass.config.cache_path("neko")).rglob("*.wav"))

    def kept(self):
        return {Sound.from_wav(e.read_bytes()).pcm.decode("utf-16-le") for e in self.files()}


@pytest.fixture
async def phone(ha, engine, entry):
    dictation = Dictation()
    await dictation.async_install(ha)
    await assist_pipeline.async_update_pipeline(
        ha, pipelines(ha)[0], stt_engine=dictation.entity_id
    )
    phone = Phone(ha, engine, entry, dictation)
    await phone.idle()
    return phone


async def test_the_first_days_confirmations_wait_for_nothing_in_any_wording(every_variant, phone):
    for order, deed in (
        *(("寝室の照明つけて", "寝室の照明をつけ"), ("寝室の照明消して", "寝室の照明を消し")),
        *(("エアコンつけて", "25度にし"), ("カーテン閉めて", "カーテンを閉め")),
        *(("こたつ消して", "こたつを切っ"), ("映画モード", "映画モードを実行し")),
    ):
        heard, waited_for = await phone(order)
        assert deed in heard
        assert waited_for == []


async def test_nekos_satellite_gets_them_too(living, ha, engine, entry):
    await Phone(ha, engine, entry).idle()
    assert "こたつを切ったぞ。" in [each["input"] for each in engine.spoken]
    assert await living("ねこ、こたつ消して") == "うむ。こたつを切ったぞ。"
    assert living.shown.sounded
    assert [each["input"] for each in engine.spoken].count("こたつを切ったぞ。") == 1


async def test_a_habit_is_learnt_and_outlasts_a_restart_and_a_new_style(
    phone, ha, entry, engine, configure, monkeypatch
):
    monkeypatch.setattr(f"{READY}.replies.MAX_SOUNDS", 70)
    for _ in range(2):
        await phone("寝室の照明消して")
        assert "30パーセント" in (await phone("寝室の照明を30%にして"))[0]
    assert {f"寝室の照明の明るさを30パーセントにし{end}" for end in ("たぞ。", "てやったぞ。")} <= (
        phone.kept()
    )
    engine.spoken.clear()
    await ha.config_entries.async_reload(entry.entry_id)
    await phone.idle()
    assert engine.spoken == []

    await configure(style="polite")
    await phone.idle()
    assert not [each for each in phone.kept() if each.endswith("ぞ。")]
    await phone("寝室の照明消して")
    assert await phone("寝室の照明を30%にして") == (
        "はい。寝室の照明の明るさを30パーセントにしました。",
        [],
    )


async def test_nobodys_words_are_left_on_disk(voice, phone, ha, entry, engine, act, hass_storage):
    for line in 2 * (
        *("合鍵は秘密の棚、覚えておいて", "秘密を買い物リストに追加して", "何か話して"),
        *("30分後に秘密って教えて", "照明を秘密色にして", "秘密つけて", "扇風機を30%にして"),
    ):
        engine.will("秘密である。")
        await phone(line)
    await act("speak", text="秘密の伝言である。")
    await until(lambda: voice.said)
    await finished("tts_load_data_into_cache")
    assert any("30パーセント" in each for each in phone.kept())
    assert not [each for each in phone.kept() if "秘密" in each]
    assert ha.data[tts.DATA_TTS_MANAGER].file_cache == {}
    await ha.config_entries.async_unload(entry.entry_id)
    counted = str(hass_storage[TALLY]["data"])
    assert "扇風機" in counted
    assert "秘密" not in counted

    await ha.config_entries.async_remove(entry.entry_id)
    assert not Path(ha.config.cache_path("neko")).exists()  # noqa: ASYNC240
    assert TALLY not in hass_storage
    entry.add_to_hass(ha)  # for the fixture to unload


async def test_forgetting_everything_takes_the_habits_too(phone, ha, entry, act, hass_storage):
    for _ in range(2):
        await phone("扇風機を30%にして")
        await phone("扇風機消して")
    await ha.config_entries.async_reload(entry.entry_id)
    assert TALLY in hass_storage
    assert any("30パーセント" in each for each in phone.kept())
    with entry.runtime_data.agent.idle.busy(interrupt=False):
        await act("forget", everything=True)
        assert (phone.files(), TALLY in hass_storage) == ([], False)
    await phone.idle()
    assert {"うむ。", "こたつを切ったぞ。"} <= phone.kept()
    assert not [each for each in phone.kept() if "30パーセント" in each]
    await ha.config_entries.async_unload(entry.entry_id)
    assert TALLY not in hass_storage


async def test_a_rename_a_speed_and_a_voice_each_replace_the_sounds(phone, ha, engine):
    # The engine's own may have changed since it was last asked.
    assert {(each["voice"], each["speed"]) for each in engine.spoken} == {("3", 1)}
    await phone("こたつ消して")
    er.async_get(ha).async_update_entity("switch.kotatsu", name="電気毛布")
    await until(lambda: phone.entry.runtime_data.agent.ready.has("電気毛布をつけたぞ。"))
    await phone.idle()
    assert not [each for each in phone.kept() if "こたつ" in each]
    assert await phone("電気毛布つけて") == ("うむ。電気毛布をつけたぞ。", [])

    before = set(phone.files())
    await phone("もっとゆっくり話して")
    assert {each["speed"] for each in engine.spoken} == {0.85}
    assert before.isdisjoint(before := set(phone.files()))

    engine.spoken.clear()
    await assist_pipeline.async_update_pipeline(ha, pipelines(ha)[0], tts_voice="1")
    await phone.idle()
    assert {each["voice"] for each in engine.spoken} == {"1"}
    assert before.isdisjoint(phone.files())
    assert await phone("電気毛布消して") == ("うむ。電気毛布を切ったぞ。", [])


async def test_a_fallback_voice_is_never_kept_and_costs_nothing_that_was(phone, ha, engine):
    engine.fallback = True  # and the next poll has yet to tell
    await phone("寝室の照明を30%にして")
    await phone("寝室の照明を30%にして")
    assert not [each for each in phone.kept() if "fallback" in each]

    engine.parts["tts"]["fallback"] = True
    await next_poll(ha)
    assert (await phone("こたつ消して"))[0] == "fallback:うむ。fallback:こたつを切ったぞ。"
    engine.fallback = engine.parts["tts"]["fallback"] = False
    await next_poll(ha)
    assert await phone("こたつつけて") == ("うむ。こたつをつけたぞ。", [])


async def test_nothing_is_begun_during_a_turn(phone, entry):
    agent = entry.runtime_data.agent
    for each in phone.files():
        each.unlink()
    with agent.idle.busy(interrupt=False):
        await phone.makes_nothing()
    await until(lambda: not agent.ready.is_working)
    assert "こたつをつけたぞ。" in phone.kept()


async def test_talk_in_the_room_holds_the_work_back_but_not_for_ever(phone, entry, monkeypatch):
    agent = entry.runtime_data.agent
    monkeypatch.setattr(f"{READY}.quiet.QUIET_S", 3600)
    agent.idle.last_asked -= 3600
    with agent.idle.busy(interrupt=False, overheard=True):
        phone.lose("こたつをつけたぞ。")
    await phone.makes_nothing()
    monkeypatch.setattr(f"{READY}.quiet.PATIENCE_S", 0)
    await until(lambda: not agent.ready.is_working)
    assert "こたつをつけたぞ。" in phone.kept()

    with agent.idle.busy(interrupt=False):
        phone.lose("こたつをつけたぞ。")
    await phone.makes_nothing()


async def test_nothing_is_begun_while_any_satellite_is_in_use(phone, ha):
    ha.states.async_set("assist_satellite.other", "listening")
    phone.lose("こたつをつけたぞ。")
    await phone.makes_nothing()
    ha.states.async_set("assist_satellite.other", "idle")
    await phone.idle()
    assert "こたつをつけたぞ。" in phone.kept()


async def test_the_less_needed_wait_for_a_long_quiet_and_hold_up_nothing(phone, entry, monkeypatch):
    monkeypatch.setattr(f"{READY}.quiet.LONG_QUIET_S", 3600)
    monkeypatch.setattr(f"{READY}.replies.FIRST_SOUNDS", 50)
    monkeypatch.setattr(f"{READY}.replies.MAX_SOUNDS", 55)
    await phone.makes_nothing()
    ready = entry.runtime_data.agent.ready
    phone.lose("こたつをつけたぞ。")
    ready.async_review()
    await until(lambda: phone.engine.spoken)
    assert [each["input"] for each in phone.engine.spoken] == ["こたつをつけたぞ。"]
    monkeypatch.setattr(f"{READY}.quiet.LONG_QUIET_S", 0)
    await until(lambda: not ready.is_working)
    assert len(phone.files()) == 55


async def test_a_disks_last_room_is_left_and_the_work_goes_on_later(phone, ha, monkeypatch):
    monkeypatch.setattr(f"{READY}.sound_files.LEFT_FREE_BYTES", 2**62)
    phone.lose("こたつを切ったぞ。")
    assert await phone("こたつ消して") == ("うむ。こたつを切ったぞ。", ["こたつを切ったぞ。"])
    assert "こたつを切ったぞ。" not in phone.kept()
    monkeypatch.setattr(f"{READY}.sound_files.LEFT_FREE_BYTES", 0)
    async_fire_time_changed(ha, dt_util.utcnow() + REVIEW_INTERVAL)
    await phone.idle()
    assert "こたつを切ったぞ。" in phone.kept()


async def test_counts_that_cannot_be_read_cost_nothing_else(phone, ha, entry, hass_storage):
    await ha.config_entries.async_unload(entry.entry_id)
    hass_storage[TALLY] = {"version": 99, "key": TALLY, "data": {}}
    assert await ha.config_entries.async_setup(entry.entry_id)
    assert await phone("こたつ消して") == ("うむ。こたつを切ったぞ。", [])


async def test_a_file_cut_short_is_not_played_and_is_made_again(phone):
    file = phone.file_of("こたつを切ったぞ。")
    file.write_bytes(file.read_bytes()[:-4])
    assert await phone("こたつ消して") == ("うむ。こたつを切ったぞ。", ["こたつを切ったぞ。"])
    assert "こたつを切ったぞ。" in phone.kept()


async def test_the_folder_keeps_to_its_limits_and_the_likeliest_stay(phone, engine, monkeypatch):
    assert len(phone.files()) == 50
    monkeypatch.setattr(f"{READY}.sound_files.MAX_BYTES", 1200)
    await phone.idle()
    assert sum(each.stat().st_size for each in phone.files()) <= 1200
    assert {"うむ。", "エアコンを止めたぞ。"} <= phone.kept()


async def test_a_folder_that_cannot_be_written_costs_only_the_wait(ha, engine, caplog):
    Path(ha.config.cache_path()).write_text("")  # noqa: ASYNC240
    entry = MockConfigEntry(domain="neko", data={"url": engine.url})
    entry.add_to_hass(ha)
    assert await ha.config_entries.async_setup(entry.entry_id)
    await Phone(ha, engine, entry).idle()
    assert "not kept ready" in caplog.text
    assert len({each["input"] for each in engine.spoken}) == 1
    await ha.config_entries.async_unload(entry.entry_id)


async def test_another_servers_opening_words_are_made_again_if_its_voice_may_differ(ha, server):
    async def speak(text):
        await finished("neko stock phrases")
        stream = tts.async_create_stream(ha, "tts.neko", "ja", {tts.ATTR_PREFERRED_FORMAT: "wav"})
        stream.async_set_message(f"うむ。{text}")
        return Sound.from_wav(b"".join([each async for each in stream.async_stream_result()]))

    server.offers_speech = True
    entry = MockConfigEntry(domain="neko", data={"url": server.url})
    entry.add_to_hass(ha)
    assert await ha.config_entries.async_setup(entry.entry_id)
    await until(lambda: entry.runtime_data.agent.ready.has("うむ。"))
    server.speech_rate = 22050
    with pytest.raises(HomeAssistantError):
        await speak("猫だ。")
    assert (await speak("飯だ。")).format.rate == 22050

    server.speech_rate = 16000
    await ha.config_entries.async_reload(entry.entry_id)
    await until(lambda: entry.runtime_data.agent.ready.has("うむ。"))
    assert (await speak("寝る。")).format.rate == 16000
    await ha.config_entries.async_unload(entry.entry_id)


async def test_an_owners_opener_with_no_stop_is_joined_on(phone, ha, entry):
    phrases = Path(ha.config.path("neko/phrases.yaml"))
    phrases.write_text('opener.assent: "にゃ、"\ndone: "{deed}たにゃ！よかったにゃ"', "utf-8")  # noqa: ASYNC240
    await ha.config_entries.async_reload(entry.entry_id)
    await phone.idle()
    assert await phone("こたつ消して") == ("にゃ、こたつを切ったにゃ!よかったにゃ", [])


async def test_damaged_counts_are_dropped_and_the_rest_are_kept(phone, ha, entry, hass_storage):
    for _ in range(2):
        await phone("扇風機を30%にして")
        await phone("扇風機消して")
    await ha.config_entries.async_unload(entry.entry_id)
    counts, dice = hass_storage[TALLY]["data"], random.Random(16)
    junk = ("", "0", "[]", "null", '"x"', "1e999", '{"days": 1e9}', '{"time": 3}')
    for key in 40 * list(counts):
        start = dice.choice([at + 1 for at, char in enumerate(key) if char == ":"])
        end = min(key.find(mark, start) % len(key) for mark in ",}")
        counts[key[:start] + dice.choice(junk) + key[end:]] = dice.choice((0.1, "many", None))
    counts[json.dumps({"key": "done", "values": {}})] = 9
    await ha.config_entries.async_setup(entry.entry_id)
    for each in phone.files():
        each.unlink()
    await phone.idle()
    assert "扇風機の風量を30パーセントにしたぞ。" in phone.kept()


def test_the_wordings_are_all_that_can_be_said(every_variant):
    deed = Fact("deed.on.light", devices=Listed([Label("照明", "寝室")]))
    fact = Fact("done.on.light", deed=deed)
    assert {JAPANESE.sentence(fact) for _ in range(200)} == set(JAPANESE.wordings(fact))
