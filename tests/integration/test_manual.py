"""The manual's examples work, and its links lead somewhere."""

import re

import pytest
import yaml
from homeassistant.core import Context
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.script import Script
from homeassistant.setup import async_setup_component

from custom_components.neko.options import DEFAULTS
from devkit.toolchain import ROOT
from tests.integration.phrases import JAPANESE
from tests.integration.waiting import until

DOCS = ROOT / "docs"
PAGES = [*ROOT.glob("README*.md"), ROOT / "CHANGELOG.md", ROOT / "cases/README.md"]
PAGES += DOCS.rglob("*.md")


def read(name):
    return (DOCS / name).read_text(encoding="utf-8")


def examples(first_key):
    blocks = re.findall(r"```yaml\n(.*?)```", read("actions.md") + read("mcp.md"), re.DOTALL)
    parsed = [yaml.safe_load(block) for block in blocks]
    return [pytest.param(each, id=each[0][first_key]) for each in parsed if first_key in each[0]]


@pytest.mark.parametrize("steps", examples("action"))
async def test_a_sequence_runs(voice, ha, steps):
    script = Script(ha, cv.SCRIPT_SCHEMA(steps), "manual", "script")
    result = await script.async_run(context=Context())
    answers = {step["response_variable"] for step in steps if "response_variable" in step}
    assert all(result.variables[each]["speech"] for each in answers)
    if any(step["action"] in ("neko.speak", "neko.broadcast") for step in steps):
        await until(lambda: voice.said)


@pytest.mark.parametrize("automations", examples("alias"))
async def test_an_automation_loads(voice, ha, automations):
    assert await async_setup_component(ha, "webhook", {})
    assert await async_setup_component(ha, "automation", {"automation": automations})
    await ha.async_block_till_done()
    [state] = ha.states.async_all("automation")
    assert state.state == "on"
    if "actions" in automations[0]:
        await ha.services.async_call(
            "automation", "trigger", {"entity_id": state.entity_id}, blocking=True
        )
        await until(lambda: voice.said)
    await ha.services.async_call("automation", "turn_off", {"entity_id": "all"}, blocking=True)


def test_every_option_is_explained():
    assert set(DEFAULTS) - set(re.findall(r"`(\w+)`", read("settings.md"))) == set()


def test_the_troubles_are_quoted_as_the_cat_says_them():
    lines = "".join(JAPANESE.stock([""]))
    section = read("troubleshooting.md").partition("## What the cat says")[2]
    quoted = re.findall(r"^\| ([^\x00-\x7f|][^|…]*|API[^|…]*?)…? \|", section, re.M)
    assert quoted
    assert [each for each in quoted if each not in lines] == []
    assert [each for each in quoted if f"| {each}" not in read("ja/troubleshooting.md")] == []


async def test_the_japanese_pages_examples_need_no_model(say, server):
    rows = re.findall(r"^\|.*", read("ja/speech.md"), re.MULTILINE)
    examples = re.findall("「(.+?)」", "".join(rows))
    assert examples
    for said in examples:
        assert await say(said, "リビング"), said
        assert not server.requests, said


def anchors(page):
    titles = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    targets = [(page.parent / path if path else page, anchor) for path, anchor in links]
    broken = [
        f"{target.name}#{anchor}"
        for target, anchor in targets
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []
