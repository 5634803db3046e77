"""Every home in cases/, through Home Assistant. The model is given no call to make."""

import pytest

from demo.home import Home, load
from devkit.toolchain import ROOT
from measure.scoring import add_speaker, async_run_case

TARGET = 0.9


@pytest.fixture(params=sorted(ROOT.glob("cases/*.yaml")), ids=lambda path: path.stem)
def description(request):
    return load(request.param)


@pytest.fixture
async def home(ha, description):
    return await Home.async_install(ha, description)


async def test_no_wrong_action_and_few_misses(ha, entry, home, description):
    verdicts = []
    for case in description["cases"]:
        speaker = add_speaker(ha, entry.entry_id, home.areas.get(case.get("from")))
        verdicts.append(await async_run_case(home, "conversation.neko", case, speaker))
    assert [each.case["say"] for each in verdicts if each.wrong_action] == []
    for kind in ("command", "question"):
        of_kind = [each for each in verdicts if each.case["kind"] == kind]
        missed = [each.case["say"] for each in of_kind if not each.passed]
        assert len(missed) <= (1 - TARGET) * len(of_kind), missed
