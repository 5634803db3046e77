"""The cat thinks aloud."""

import asyncio
import json
import random
from datetime import timedelta
from itertools import pairwise
from pathlib import Path

import pytest
from homeassistant.core import Context, CoreState, SupportsResponse
from homeassistant.exceptions import HomeAssistantError
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import (
    async_capture_events,
    async_fire_time_changed,
)

from custom_components.neko.agent import monologue
from custom_components.neko.install import blueprints
from measure.scripted import Reply
from tests.integration.things import Camera, install
from tests.integration.waiting import until
from tests.integration.watching import ANY_HOUR

LINE = "こたつは偉大である。"


def muse(text=LINE, choice="speak", **more):
    return json.dumps({"why": "寒いから", "choice": choice, "text": text, **more})


def sent(request):
    return json.dumps(request, ensure_ascii=False)


async def test_a_hush_that_begins_while_it_thinks_is_kept(voice, ha, entry, act, server):
    server.will(Reply(hold=(thought := asyncio.Event()), rest=muse()))
    waking = asyncio.create_task(act("monologue", **ANY_HOUR))
    await until(lambda: server.requests)
    entry.runtime_data.tools.voice.async_hush(dt_util.utcnow().timestamp() + 600)
    thought.set()
    assert ((await waking)["reason"], voice.said) == ("hushed", [])


async def test_it_speaks_from_a_fresh_context_and_says_why(voice, ha, act, say, server):
    events = async_capture_events(ha, "neko_monologue")
    server.will("うむ。", muse(), "こたつの話である。")
    await say("娘の名前はひなた")
    response = await act("monologue", **ANY_HOUR)
    assert response == {
        "choice": "speak",
        "reason": "chosen",
        "text": LINE,
        "why": "寒いから",
        "activity": None,
    }
    assert voice.said == [LINE]
    assert [event.data for event in events] == [response]
    request = server.requests[1]
    assert (request["lane"], "tools" in request) == ("side", False)
    assert "23.4度" in sent(request)
    assert "ひなた" not in sent(request)
    await say("何か言った？")
    assert LINE in server.requests[2]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (muse(choice="silent"), "chosen"),
        (muse("照明を消しておいたぞ。"), "unfit"),
        (muse("今の室温は31度である。"), "unfit"),
        (muse('control_device(name="こたつ", action="off")'), "unfit"),
        (Reply(calls=[("control_device", {"name": "こたつ", "action": "off"})]), "model_failed"),
        ('{"why": "寒', "model_failed"),
        (Reply(error=(503, {"code": 503})), "model_failed"),
    ],
)
async def test_it_stays_silent_and_works_nothing(voice, act, server, changes, reply, reason):
    server.will(reply)
    response = await act("monologue", **ANY_HOUR)
    assert (response["choice"], response["reason"]) == ("silent", reason)
    assert (voice.said, changes()) == ([], {})


async def test_it_does_not_repeat_itself_after_a_restart(voice, ha, entry, act, server):
    server.will(muse(), muse("コタツは偉大であるな。"))
    await act("monologue", **ANY_HOUR)
    await ha.config_entries.async_reload(entry.entry_id)
    assert (await act("monologue", **ANY_HOUR))["reason"] == "repeated"
    assert voice.said == [LINE]


@pytest.mark.parametrize(("now", "quiet"), [("21:59", 0), ("22:00", 1), ("06:59", 1), ("07:00", 0)])
async def test_quiet_hours(voice, act, server, freezer, now, quiet):
    freezer.move_to(f"2030-04-02 {now}+09:00")
    server.will(muse())
    assert (await act("monologue"))["reason"] == ("quiet_hours" if quiet else "chosen")
    assert len(server.requests) == len(voice.said) == 1 - quiet


async def test_it_does_not_talk_to_an_empty_room(voice, ha, act, server):
    ha.states.async_set("binary_sensor.room", "off")
    response = await act("monologue", occupancy="binary_sensor.room", **ANY_HOUR)
    assert (response["reason"], server.requests) == ("nobody_there", [])


async def test_what_it_sees_is_recorded_once(voice, ha, act, server, configure):
    await install(ha, "camera.living", Camera())
    await configure(camera="camera.living")
    server.will(*["人が本を読んでいる。", muse(choice="silent", activity="reading")] * 2)
    assert (await act("monologue", **ANY_HOUR))["activity"] == "reading"
    assert (await act("monologue", **ANY_HOUR))["activity"] is None
    (entry,) = (await act("activity", op="list"))["activities"]
    assert (entry["description"], entry["evidence"]) == ("人が本を読んでいる。", "camera")


@pytest.mark.parametrize("who", ["typist", "satellite"])
async def test_it_yields_at_once(voice, act, say, server, who):
    server.will(Reply(hold=asyncio.Event()))
    wake = asyncio.create_task(act("monologue", **ANY_HOUR))
    await until(lambda: server.requests)
    assert (await act("monologue", **ANY_HOUR))["choice"] == "busy"
    if who == "typist":
        await say("こたつ消して")
    else:
        voice.become("listening")
    assert (await wake)["reason"] == "interrupted"
    await until(lambda: server.hang_ups == 1)


@pytest.mark.parametrize("present", ["on", "off"])
async def test_a_post_knows_nothing_of_the_home(
    voice, ha, act, server, moltbook, configure, monkeypatch, present
):
    monkeypatch.setattr(monologue, "POST_SHARE", 1)
    moltbook.trusted = True
    await configure(moltbook_key=moltbook.KEY)
    ha.states.async_set("binary_sensor.room", present)
    await act("activity", op="record", activity="away")
    server.will(*(['{"activity": "unknown"}'] if present == "on" else []), "箱は宇宙である。")
    response = await act("monologue", channels=["voice", "social"], occupancy="binary_sensor.room")
    assert response["choice"] == "post"
    assert [each["title"] for each in moltbook.published] == ["箱は宇宙である。"]
    for word in ("誰もいない", "人がいる。", "外出", "こたつ", "23.4"):
        assert word not in sent(server.requests[-1])


async def test_a_post_knows_the_home_if_the_owner_allows_and_knows_the_last_post(
    act, server, moltbook, configure, clock
):
    moltbook.trusted = True
    await configure(moltbook_key=moltbook.KEY, personal_posts=True)
    server.will("箱は宇宙である。", "鳥は遠いのである。")
    for _ in range(2):
        assert (await act("monologue", channels=["social"]))["choice"] == "post"
        clock.tick(hours=1)
    assert "23.4" in sent(server.requests[0])
    assert "箱は宇宙である。" in sent(server.requests[1])


async def test_the_switch_stops_it_and_the_button_runs_it(voice, ha, entry, act, server):
    await ha.services.async_call("switch", "turn_off", {"entity_id": "switch.neko_monologue"}, True)
    await ha.config_entries.async_reload(entry.entry_id)
    assert (await act("monologue", **ANY_HOUR))["choice"] == "off"
    server.will(muse())
    await ha.services.async_call(
        "button", "press", {"entity_id": "button.neko_monologue_now"}, True
    )
    assert voice.said == [LINE]
    await ha.services.async_call("switch", "turn_on", {"entity_id": "switch.neko_monologue"}, True)
    server.will(muse("窓の外が気になる。"))
    assert (await act("monologue", **ANY_HOUR))["choice"] == "speak"


async def test_the_button_says_when_the_model_failed(voice, ha, server):
    server.will(Reply(error=(503, {"code": 503})))
    with pytest.raises(HomeAssistantError) as failure:
        await ha.services.async_call(
            "button", "press", {"entity_id": "button.neko_monologue_now"}, True
        )
    assert failure.value.translation_key == "model_failed"


async def test_the_button_tells_a_person_why_nothing_was_heard(voice, ha, server, hass_admin_user):
    async def press(user_id):
        try:
            target = {"entity_id": "button.neko_monologue_now"}
            await ha.services.async_call("button", "press", target, True, Context(user_id))
        except HomeAssistantError as err:
            return err.translation_key
        return None

    server.will(muse(choice="silent"), muse(choice="silent"), muse())
    assert await press(None) is None
    assert await press(hass_admin_user.id) == "stayed_silent"
    voice.broken = True
    assert await press(None) == "undelivered"


async def test_an_edited_blueprint_is_left_alone(ha, entry):
    file = Path(ha.config.path("blueprints/automation/neko/monologue.yaml"))
    file.write_text(edited := f"{file.read_text()}# mine\n")  # noqa: ASYNC240
    await ha.config_entries.async_reload(entry.entry_id)
    assert file.read_text() == edited  # noqa: ASYNC240
    assert (file.parent.parent / "homeassistant").is_dir()


async def test_a_blueprint_is_updated_and_a_folder_in_the_way_stops_nothing(
    ha, entry, tmp_path, monkeypatch, caplog
):
    installed = Path(ha.config.path("blueprints/automation/neko"))
    (newer := tmp_path / "newer").mkdir()
    (newer / "chat.yaml").write_text("# newer\n")
    monkeypatch.setattr(blueprints, "_SOURCE", newer)
    await ha.config_entries.async_reload(entry.entry_id)
    assert (installed / "chat.yaml").read_text() == "# newer\n"
    (installed / "chat.yaml").unlink()
    (installed / "chat.yaml").mkdir()
    assert await ha.config_entries.async_reload(entry.entry_id)
    assert "Could not install the blueprints" in caplog.text


@pytest.fixture
async def wakes(ha, entry, freezer):
    """Runs the real blueprint, and returns the seconds at which it called the action."""
    await ha.config_entries.async_unload(entry.entry_id)

    async def run(seconds, step, answers=(), switched=False):
        random.seed(4)
        times, answers, start = [], list(answers), dt_util.utcnow()

        async def monologue(_call):
            times.append((dt_util.utcnow() - start).total_seconds())
            return {"choice": answers.pop(0) if answers else "silent"}

        schema = ha.services.async_services()["neko"]["monologue"].schema
        ha.services.async_register("neko", "monologue", monologue, schema, SupportsResponse.ONLY)
        ha.set_state(CoreState.not_running)
        config = {"id": "1", "use_blueprint": {"path": "neko/monologue.yaml"}}
        assert await async_setup_component(ha, "automation", {"automation": config})
        await ha.async_start()
        for action in ("turn_off", "turn_on") if switched else ():
            await ha.services.async_call("automation", action, {"entity_id": "all"}, True)
        for _ in range(seconds // step):
            for _ in range(20):
                await asyncio.sleep(0)
            freezer.tick(timedelta(seconds=step))
            async_fire_time_changed(ha)
        await ha.services.async_call("automation", "turn_off", {"entity_id": "all"}, True)
        return times

    return run


async def test_a_simulated_day(wakes):
    times = await wakes(24 * 3600, 30)
    print(f"{len(times)} wakes")
    assert times[0] == 60
    assert 30 <= len(times) <= 50
    assert all(15 * 60 <= b - a <= 90 * 60 + 30 for a, b in pairwise(times))


async def test_it_starts_again_soon_after_being_switched_off_and_on(wakes, freezer):
    freezer.move_to((dt_util.utcnow() + timedelta(hours=1)).replace(minute=5))
    [first] = await wakes(300, 10, switched=True)
    assert first <= 140


async def test_it_tries_again_when_neko_is_busy(wakes):
    assert await wakes(600, 10, ["busy", "busy"]) == [60, 80, 100]
