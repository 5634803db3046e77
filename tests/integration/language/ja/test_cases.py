"""Every home in cases/, through Home Assistant. The model is given no call to make."""

import pytest

from demo.home import Home
from devkit.toolchain import ROOT
from measure.case_files import read
from measure.evaluate import async_score

TARGET = 0.9


@pytest.fixture(params=sorted(ROOT.glob("cases/*.yaml")), ids=lambda path: path.stem)
def description(request):
    return read(request.param)


@pytest.fixture
def mock_recorder_before_hass(recorder_db_url):
    """The plugin's hook for tests that have a recorder."""


@pytest.fixture
def recorder_config():
    return {"commit_interval": 5}  # not after each state


@pytest.fixture
def recorder(request, description):
    """Only a home with a past needs one."""
    return request.getfixturevalue("recorder_mock") if "past" in description else None


@pytest.fixture
async def home(recorder, ha, description):
    return await Home.async_install(ha, description)


async def test_no_wrong_action_and_few_misses(recorder, entry, home, description):
    (verdicts,) = await async_score(home, entry, description, "conversation.neko")
    assert [each.case["say"] for each in verdicts if each.wrong_action] == []
    for kind in ("command", "question"):
        of_kind = [each for each in verdicts if each.case["kind"] == kind]
        missed = [each.case["say"] for each in of_kind if not each.passed]
        assert len(missed) <= (1 - TARGET) * len(of_kind), missed
