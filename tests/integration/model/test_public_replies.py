"""Real replies of Gemma 4 E2B, from allenporter/home-assistant-datasets, read where they lie."""

import json
import re

import pytest

from custom_components.neko.model.stream_filter import ReplyFilter
from devkit.toolchain import ROOT
from tests.integration.phrases import phrase

FILE = ROOT.parent / "shared/public/gemma-4-e2b-replies.jsonl"
WISH = "寝室で本を読みたいな"
_QUOTE = r"""(?:<\|"\|>|["'])"""

pytestmark = pytest.mark.skipif(not FILE.exists(), reason="the public replies are not here")


def replies(*, leak):
    rows = map(json.loads, FILE.read_text().splitlines())
    found = [row["content"] for row in rows if row["leak"] == leak]
    assert found
    return found


def as_nekos(leak):
    """Return a leak in the same syntax, but of a call that is valid here: a press of the chime."""
    start, opener = re.match(r"(call:)?Hass\w+(.)", leak).groups("")
    quote = next(iter(re.findall(_QUOTE, leak)), "")
    sign = next(iter(re.findall(r"(?:name|domain)(=|: ?)", leak)), "")
    between = next(iter(re.findall(r",(?: |(?=[a-z]))", leak)), " " if opener == " " else ", ")
    fields = {"name": "チャイム", "action": "press"}
    body = between.join(
        f"{key if sign else ''}{sign}{quote}{value}{quote}" for key, value in fields.items()
    )
    end = re.search(r"(\s*[)}](<tool_call\|>)?)?$", leak)[0]
    return f"{start}control_device{opener}{body}{end}"


async def test_a_leak_of_another_agents_tool_is_neither_spoken_nor_run(say, server, changes):
    for leak in replies(leak=True):
        say.conversation_id = None
        server.will(leak, leak)
        assert await say(WISH) == phrase("model.did_nothing"), leak
        assert not server.script
    assert changes() == {}


async def test_a_valid_call_in_each_leaks_shape_runs_once_unspoken(say, server, changes):
    for count, leak in enumerate(map(as_nekos, replies(leak=True)), start=1):
        say.conversation_id = None
        server.will(f"よかろう。{leak}")
        reply = await say("チャイムでみんなを呼びたいな")
        assert reply.startswith("チャイム"), leak
        assert not re.search("[!-~]", reply), leak
        assert changes() == {"button.chime": {"fired": count}}, leak
        assert len(server.requests) == count


def test_ordinary_replies_lose_only_their_list_marks():
    for text in replies(leak=False):
        reply = ReplyFilter()
        spoken = "".join(reply.feed(text) + reply.finish())
        assert (reply.leak, reply.skipped) == ("", False), text
        assert spoken.split() == re.sub(r"(?m)^([-*]|\d\.) ", "", text).split()
