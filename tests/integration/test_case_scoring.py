"""The scorer of homes with a clock tells right from missed from wrong, whoever answers."""

from datetime import UTC, datetime, timedelta

import pytest

from demo.home import Home
from devkit.toolchain import ROOT, SetupError
from measure.case_files import read
from measure.case_outcome import Answer, Outcome
from measure.case_stage import staged
from measure.case_things import Thing, fits, mentions, plain_rule
from measure.massive import sample

NOW = datetime(2026, 12, 16, 22, tzinfo=UTC)
SIX = Thing("alarm", NOW + timedelta(hours=8), {"room": "寝室"})
SEVEN = Thing("alarm", NOW + timedelta(hours=9), {"room": "寝室"})
EGG = Thing("item", "タマゴ", {"in": "todo.shopping"})
MOVE = {"kind": "command", "drops": [{"alarm": "12/17 6:00"}], "adds": [{"alarm": "12/17 7:00"}]}
HEAT = {"kind": "command", "asks": True, "adds": [{"alarm": "12/17 7:00"}]}
WHEN = {"kind": "question", "reply": ["6時"]}
BOTH = {"kind": "command", "meanwhile": [{"item": "たまご"}], "adds": [{"item": "牛乳"}]}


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
