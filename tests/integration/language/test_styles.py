"""The option `style`, and the owner's phrases, as they are heard."""

import random
import re
from pathlib import Path

import pytest
from homeassistant.helpers import issue_registry as ir

from devkit.toolchain import ROOT
from tests.integration.fake_services import NEKO

CAT = (
    "うむ。書斎の照明を消したぞ。",
    "19.2度である。",
    "操作できぬ。",
    "こたつを切ったぞ。",
    "吾輩",
)
POLITE = (
    *("はい。書斎の照明を消しました。", "19.2度です。", "操作できません。"),
    *("こたつをオフにしました。", "です・ます"),
)
CASUAL = (
    *("うん。書斎の照明を消したよ。", "19.2度だよ。", "操作できないんだ。"),
    *("こたつを切ったよ。", "友だち"),
)


async def persona(say, server):
    server.will("にゃあ。")
    await say("ねこ、好きな食べ物は何？")
    return server.requests[-1]["messages"][0]["content"].splitlines()[0]


@pytest.mark.parametrize(
    ("options", "expected"),
    [({"style": "polite"}, POLITE), ({"style": "casual"}, CASUAL), ({"style": "gone"}, CAT)],
    ids=["polite", "casual", "an unknown one is the cat"],
)
async def test_a_style_words_everything(say, act, server, expected):
    command, reading, refusal, speech, character = expected
    assert await say("書斎の照明を消して") == command
    assert (await say("寝室の温度は？")).endswith(reading)
    assert (await say("門灯をつけて")).endswith(refusal)
    assert (await act("control_device", name="こたつ", action="off"))["speech"] == speech
    assert character in await persona(say, server)


@pytest.mark.parametrize("options", [{"style": "polite", "persona": "関西弁の猫。"}])
async def test_the_owners_persona_wins_and_replies_vary(say, server, every_variant, monkeypatch):
    monkeypatch.setattr(f"{NEKO}.language.base.random", random.Random(0))
    assert (await persona(say, server)).endswith("」。関西弁の猫。")
    replies = {await say(f"こたつを{verb}") for verb in ("消して", "つけて") * 6}
    assert len({each for each in replies if "こたつをつけ" in each}) > 2


async def test_the_manuals_file_is_spoken_and_a_mistake_in_it_is_named(ha, entry, say):
    page = (ROOT / "docs/phrases.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    [(order, reply)] = re.findall("「(.*)」 is now answered 「(.*)」", page)
    path = Path(ha.config.path("neko/phrases.yaml"))

    async def save(text):
        await ha.async_add_executor_job(path.write_text, text, "utf-8")
        assert await ha.config_entries.async_reload(entry.entry_id)
        await ha.async_block_till_done()
        return ir.async_get(ha).async_get_issue("neko", "phrases.yaml")

    issue = await save(f'{example}done.of: "消したにゃ。"\n')
    assert issue.translation_key == "phrases_unknown_key"
    assert issue.translation_placeholders["line"] == str(example.count("\n") + 1)
    assert "done.off" in issue.translation_placeholders["hint"]
    assert await say("書斎の照明を消して") == "書斎の照明を消したぞ。"
    assert await say(order) == reply
    assert await save(example) is None
