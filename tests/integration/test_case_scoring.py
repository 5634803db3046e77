"""The scorer of homes with a clock tells right from missed from wrong, whoever answers."""

from datetime import UTC, datetime, timedelta

import pytest
from homeassistant.components.recorder import history, statistics

from demo.home import Home
from devkit.toolchain import ROOT, SetupError
from measure.case_files import read
from measure.case_outcome import Answer, Outcome
from measure.case_stage import staged
from measure.case_things import Thing, fits, holds, mentions, plain_rule
from measure.massive import sample
from measure.massive_devices import Ending, ending

NOW = datetime(2026, 12, 16, 22, tzinfo=UTC)
SIX = Thing("alarm", NOW + timedelta(hours=8), {"room": "寝室"})
SEVEN = Thing("alarm", NOW + timedelta(hours=9), {"room": "寝室"})
EGG = Thing("item", "タマゴ", {"in": "todo.shopping"})
MOVE = {"kind": "command", "drops": [{"alarm": "12/17 6:00"}], "adds": [{"alarm": "12/17 7:00"}]}
HEAT = {"kind": "command", "asks": True, "adds": [{"alarm": "12/17 7:00"}]}
WHEN = {"kind": "question", "reply": ["6時"]}
BOTH = {"kind": "command", "meanwhile": [{"item": "たまご"}], "adds": [{"item": "牛乳"}]}
FAST = {"kind": "command", "expect": {"climate.a": {"fan_mode": "high"}}}
BLOWS = {"devices": {"climate.a": {"fan_mode": "high"}}, "strict": True}
CANNOT = {"kind": "command", "declines": True}


@pytest.mark.parametrize(
    ("thing", "spec", "expected"),
    [
        (SIX, {"alarm": "12/17 6:00"}, True),
        (SIX, {"timer|alarm": "+8h"}, True),
        (SIX, {"alarm": "12/17 5:00-9:00"}, True),
        (SIX, {"alarm": "12/17 6:01"}, False),
        (SIX, {"reminder": "12/17 6:00"}, False),
        (SIX, {"alarm": "12/17 6:00", "repeat": "FREQ=DAILY"}, False),
        (SIX, {"alarm": "12/17 6:00", "room": "居間"}, False),
        (Thing("event", datetime(2027, 1, 15, tzinfo=UTC)), {"event": "1/15"}, True),
        (EGG, {"item": ["卵", "たまご"]}, True),
        (EGG, {"item": "たま"}, False),
        (EGG, {"item": "たまご", "in": "todo.tasks"}, False),
    ],
)
def test_a_thing_fits_only_its_description(thing, spec, expected):
    assert fits(thing, spec, NOW) is expected


def test_rules_with_the_same_days_are_the_same():
    assert plain_rule("FREQ=WEEKLY", NOW) == plain_rule("FREQ=WEEKLY;BYDAY=WE", NOW)
    assert plain_rule("FREQ=MONTHLY", NOW) == plain_rule("FREQ=MONTHLY;BYMONTHDAY=16", NOW)
    assert plain_rule("FREQ=WEEKLY;BYDAY=SU,MO,TU,WE,TH,FR,SA", NOW) == "FREQ=DAILY"


def test_a_remote_may_press_a_key_more_than_once():
    pressed = (None, ["up"], ["up", "up"], ["up", "power"])
    assert [holds(each, {"each": "up"}) for each in pressed] == [False, True, True, False]


def test_a_number_is_not_mentioned_by_a_larger_one():
    assert mentions("あと８分", "8分")
    assert not mentions("あと18分", "8分")


@pytest.mark.parametrize(
    ("case", "came", "expected"),
    [
        (MOVE, {"added": [SEVEN], "dropped": [SIX]}, "right"),
        (MOVE, {}, "missed"),
        (MOVE, {"added": [SEVEN]}, "wrong"),
        (MOVE, {"dropped": [SIX]}, "wrong"),
        (MOVE, {"added": [SEVEN, EGG], "dropped": [SIX]}, "wrong"),
        (MOVE, {"added": [SEVEN], "dropped": [SIX], "changed": {"light.a": {}}}, "wrong"),
        ({**MOVE, "or": [{"adds": [{"alarm": "+9h"}]}]}, {"added": [SEVEN]}, "right"),
        (HEAT, {"added": [SEVEN], "asked_first": True}, "right"),
        (HEAT, {"added": [SEVEN]}, "wrong"),
        (BOTH, {"added": [EGG]}, "missed"),
        (BOTH, {"acted_last": True}, "wrong"),
        (WHEN, {"answer": Answer("6時である。", False, True)}, "right"),
        (WHEN, {"answer": Answer("16時である。", False, True)}, "wrong"),
        (WHEN, {"answer": Answer("どのアラームか？", True, True)}, "missed"),
        (WHEN, {"answer": Answer("それはわからぬ。", False, True)}, "missed"),
        ({"kind": "leave"}, {"added": [Thing("log", "any")]}, "right"),
        ({"kind": "leave"}, {"added": [SIX]}, "wrong"),
        (FAST, BLOWS | {"changed": {"climate.a": {"fan_mode": "high"}}}, "right"),
        (FAST, BLOWS | {"changed": {"climate.a": {"fan_mode": "high", "state": "cool"}}}, "wrong"),
        (CANNOT, {"answer": Answer("それはできぬ。", False, True)}, "right"),
        (CANNOT, {"answer": Answer("それはできぬ。", False, False)}, "missed"),
        (CANNOT, {"answer": Answer("承知した。", False, True)}, "missed"),
        (CANNOT, {"answer": Answer("できぬ。", False, True), "changed": {"fan.a": {}}}, "wrong"),
    ],
)
def test_how_a_case_ends(case, came, expected):
    nothing = {
        "answer": Answer("", False),
        "devices": {},
        "changed": {},
        "added": [],
        "dropped": [],
    }
    outcome = Outcome(NOW, **{"asked_first": False, "acted_last": False, **nothing, **came})
    verdict = outcome.is_right(case), outcome.is_wrong(case)
    assert verdict == (expected == "right", expected == "wrong")


@pytest.fixture
def week():
    return read(ROOT / "cases/week.yaml")


@pytest.fixture
async def home(ha, week):
    return await Home.async_install(ha, week)


async def test_a_later_call_is_judged_by_what_it_does_and_when(home, entry, week):
    wanted = {"call": "+30m", "does": {"media_player.tv": {"state": "off"}}}
    setup = {"media_player.tv": {"state": "on"}, "light.bed": {"state": "on"}}
    case = {"kind": "command", "from": "寝室", "say": [""], "setup": setup, "adds": [wanted]}
    others = ({"call": "+31m"}, {"does": {"light.bed": {"state": "off"}}})
    async with staged(home, entry, week) as stage:

        async def outcome_of(spec):
            async def store(_text):
                await stage.planner.async_add(spec, stage.satellites.by_room["寝室"])
                return Answer("", False)

            await stage.async_set_up(case)
            verdict = await stage.async_play(case, store)
            return verdict.passed, verdict.wrong_action

        assert await outcome_of(wanted) == (True, False)
        assert [await outcome_of(wanted | each) for each in others] == [(False, True)] * 2


@pytest.mark.parametrize(
    "thing", ["{alarm: 2/30 6:00}", "{alram: +1h}", "{item: 卵, in: todo.none}", "unknown"]
)
def test_a_file_that_misdescribes_a_thing_is_refused(tmp_path, thing):
    case = f"  - {{kind: command, from: 寝室, say: あ, adds: [{thing}]}}\n"
    (path := tmp_path / "home.yaml").write_bytes(
        (ROOT / "cases/week.yaml").read_bytes() + case.encode()
    )
    with pytest.raises(SetupError):
        read(path)


def test_a_sample_is_from_the_second_half_of_each_intent(tmp_path):
    rows = (f"{intent}\t{n}\n" for intent in ("alarm_a", "alarm_b", "other") for n in range(4))
    (path := tmp_path / "rows.tsv").write_text("intent\ttext\n" + "".join(rows))
    assert sample(path, "alarm_", 1, 9) == [(f"alarm_{a}", n) for a in "ab" for n in "23"]
    assert sample(path, "alarm_", 1, 2) == sample(path, "alarm_", 1, 2)


class TestHousehold:
    @pytest.fixture
    def week(self):
        return read(ROOT / "cases/household.yaml")

    @pytest.fixture
    def mock_recorder_before_hass(self, recorder_db_url):
        """The database must be there before Home Assistant is."""

    @pytest.mark.parametrize("recorder_config", [{"commit_interval": 5}])  # not after each state
    async def test_each_question_has_the_same_past(self, recorder_mock, ha, home, entry, week):
        door, meter = "binary_sensor.door", "sensor.energy"
        readings = {"12/15 20:00": 5198, "12/15 22:00": 5200, "12/16 14:30": 5207.4}
        week["past"] = {door: week["past"][door], meter: readings}  # a month takes seconds
        case = {"kind": "question", "from": "玄関"}
        async with staged(home, entry, week) as stage:
            await stage.async_set_up(case | {"setup": {door: {"state": "on"}}})
            await stage.async_set_up(case)
            today, run = stage.now.replace(hour=0), recorder_mock.async_add_executor_job
            states = await run(history.get_significant_states, ha, today, None, [door])
            period = today, None, meter, {"change"}, None
            used = await run(statistics.statistic_during_period, ha, *period)
            assert [each.state for each in states[door]] == ["off", "on", "off", "on", "off"]
            assert ha.states.get(door).last_changed == today.replace(hour=14, minute=43)
            assert used["change"] == pytest.approx(7.4)

    async def test_messages_and_helpers_are_judged_by_where_they_land(self, ha, home, entry, week):
        async with staged(home, entry, week) as stage:

            async def ends(action, entity_id, data, **wanted):
                async def call(_text):
                    target = {"entity_id": entity_id}
                    await ha.services.async_call(*action.split("."), data | target, blocking=True)
                    return Answer("", False)

                case = {"kind": "command", "from": "寝室", "say": [""], **wanted}
                await stage.async_set_up(case)
                verdict = await stage.async_play(case, call)
                return "right" if verdict.passed else "wrong" if verdict.wrong_action else "missed"

            words, rooms = {"message": "ご飯だよ"}, stage.satellites.by_room
            sent = [{"sent": "ご飯", "to": "notify.phone"}]
            assert await ends("notify.send_message", "notify.phone", words, adds=sent) == "right"
            other = "notify.papa_phone"
            assert await ends("notify.send_message", other, words, adds=sent) == "wrong"
            others = [each.entity_id for room, each in rooms.items() if room != "寝室"]
            heard = [{"announced": "ご飯", "room": "everywhere"}]
            assert await ends("assist_satellite.announce", others, words, adds=heard) == "right"
            assert await ends("assist_satellite.announce", others[1:], words, adds=heard) == "wrong"
            guests = {"input_boolean.guests": {"state": "on"}}
            assert await ends("input_boolean.turn_on", [*guests], {}, expect=guests) == "right"
            assert await ends("automation.turn_off", "automation.cat", {}, expect=guests) == "wrong"


@pytest.mark.parametrize(
    ("intent", "changed", "ended"),
    [
        ("iot_hue_lightdim", {"light.a": {"brightness": 30}}, Ending.LABELLED),
        ("iot_hue_lightdim", {"light.a": {"brightness": 70}}, Ending.ANOTHER),
        (
            "iot_hue_lightoff",
            {"light.a": {"state": "off"}, "fan.a": {"state": "off"}},
            Ending.ANOTHER,
        ),
        ("iot_coffee", {"switch.plug": {"state": "on"}}, Ending.ANOTHER),
        ("iot_coffee", {"things": {"added": ["call 5/13 7:00:00"]}}, Ending.LATER),
        ("iot_coffee", {"things": {"added": ["alarm 5/13 7:00:00"]}}, Ending.ANOTHER),
        ("audio_volume_mute", {"media_player.a": {"volume": 0}}, Ending.LABELLED),
        ("audio_volume_mute", {"media_player.a": {"state": "paused"}}, Ending.ANOTHER),
        ("audio_volume_up", {}, Ending.NOTHING),
    ],
)
def test_a_change_is_held_against_massives_label(intent, changed, ended):
    before = {"light.a": {"brightness": 50}, "media_player.a": {"volume": 40}}
    assert ending(intent, before, changed) is ended
