"""What the model reads.

The system text and the tools come first and hold no time, state or speaker, so the server reads
them once. A Pi reads 30 tokens a second.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from homeassistant.util import dt as dt_util

from ..agent.session import Exchange, Thread
from ..agent.turn import Step, Utterance
from ..server.client import Message
from ..tools import Tool
from ..types.catalog import Area, Catalog, Device

PI_TOKENS_PER_S = 30
MAX_REPLY_TOKENS = 256
MAX_DEEP_TOKENS = 4096  # a reasoning model's thoughts count too
MAX_SUMMARY_TOKENS = 96
# Of names in the system text. The rest are still found by name, and listed by `observe`.
MAX_LISTED_CHARACTERS = 900

HAND_OVER = "deep"
HAND_OVER_RULE = f"深い知識や推論が要る難しい頼みには {HAND_OVER} とだけ返す。賢い相棒が引き継ぐ。"
LATE_RULE = "最初の80字以内で結論を言い切る。詳しい説明は、要るならその後に続けてよい。"
ON_YOUR_OWN = "（相棒は不在。自分で答えること。）"
NUDGE = "（今の返事は使えない。操作や確認が要るなら、文章にせず道具を呼ぶこと。）"
_RULES = (
    "声で答える。1〜3文の短い話し言葉で、記号や絵文字は使わない。\n"
    "機器の操作も、状態や時刻の確認も、必ず道具で行う。していないこと、調べていないことは言わない。\n"
    "自分に向けられていない言葉には skip とだけ返す。"
)
_TIMES_OF_DAY = ((4, "深夜"), (11, "朝"), (16, "昼"), (19, "夕方"), (24, "夜"))
# llama-server reads a control token in any text as the token itself.
_CONTROL_TOKEN = re.compile(r"<(?=[|/]?[\w\"]+\|?>)")


@dataclass(frozen=True, slots=True)
class Prefix:
    """The constant start of a brain's prompts."""

    system: str
    tools: Mapping[str, Tool]


def character_text(name: str, persona: str) -> str:
    """Return who the cat is."""
    return f"あなたは家を預かる「{name}」。{persona}"


def system_text(character: str, catalog: Catalog, rule: str = "") -> str:
    """Return the constant start of every prompt."""
    return "\n".join(filter(None, (character, _RULES, rule, plain(_inventory(catalog)))))


def setting(here: Area | None) -> str:
    """Return where and roughly when this is said."""
    hour = dt_util.now().hour
    time_of_day = next(word for before, word in _TIMES_OF_DAY if hour < before)
    return f"{here.names[0]}、{time_of_day}" if here else time_of_day


def user_text(utterance: Utterance, new_setting: str | None, notes: Sequence[str] = ()) -> str:
    """Return the user's message, with the setting if the model has yet to be told it."""
    text = f"[{new_setting}]{utterance.text}" if new_setting else utterance.text
    text = "".join(f"（{note}）\n" for note in (utterance.background, *notes) if note) + text
    if not utterance.japanese:
        text += f"\n(Reply in the language with the code {utterance.language}.)"
    return plain(text)


def request(
    prefix: Prefix, thread: Thread, newest: Sequence[Message], max_tokens: int
) -> dict[str, Any]:
    """Return a chat request, less its model: the prefix, the thread, and the newest messages."""
    messages: list[Message] = [{"role": "system", "content": prefix.system}]
    if thread.summary:
        messages += [
            {"role": "user", "content": "これまでの話を要約して。"},
            {"role": "assistant", "content": thread.summary},
        ]
    for exchange in thread.exchanges:
        messages += [
            {"role": "user", "content": exchange.said},
            *step_messages(exchange.steps),
            {"role": "assistant", "content": plain(exchange.reply)},
        ]
    return {
        "messages": _number_calls([*messages, *newest]),
        "tools": [tool.declaration() for tool in prefix.tools.values()],
        "max_tokens": max_tokens,
    }


def reading_time_s(content: object) -> float:
    """Estimate how long a Pi takes to read something that goes into a prompt."""
    text = json.dumps(content, ensure_ascii=False)
    return sum(0.25 if char.isascii() else 0.8 for char in text) / PI_TOKENS_PER_S


def step_messages(steps: Sequence[Step]) -> list[Message]:
    """Return the messages for calls made together. The reflex's teach the model by example."""
    if not steps:
        return []
    calls = [{"name": step.tool, "arguments": plain(_compact(step.arguments))} for step in steps]
    return [
        {
            "role": "assistant",
            "content": "",
            "tool_calls": [{"type": "function", "function": call} for call in calls],
        },
        *({"role": "tool", "content": plain(step.result)} for step in steps),
    ]


def summary_task(summary: str, exchanges: Iterable[Exchange]) -> str:
    """Ask for trimmed exchanges to be folded into the summary."""
    talk = "".join(f"人: {each.said}\n猫: {plain(each.reply)}\n" for each in exchanges)
    return f"{summary}\n{talk}\n以上の会話から、覚えておくべき事柄を100字以内にまとめて。".lstrip()


def _number_calls(messages: list[Message]) -> list[Message]:
    """Give each call an id from its position, and its result the same."""
    calls, results = count(), count()
    numbered = []
    for message in messages:
        if "tool_calls" in message:
            ids = [call | {"id": f"call{next(calls):05}"} for call in message["tool_calls"]]
            numbered.append(message | {"tool_calls": ids})
        elif message["role"] == "tool":
            numbered.append(message | {"tool_call_id": f"call{next(results):05}"})
        else:
            numbered.append(message)
    return numbered


def _compact(arguments: dict[str, object]) -> str:
    return json.dumps(arguments, ensure_ascii=False, separators=(",", ":"))


def plain(text: str) -> str:
    """Return text that holds no control token."""
    return _CONTROL_TOKEN.sub("＜", text)


def _inventory(catalog: Catalog) -> str:
    """List what can be worked, by room; in a large home, the rooms and the commonest names."""
    workable = [device for device in catalog.devices if device.actions]
    rooms: dict[str, list[Device]] = {}
    for device in workable:
        rooms.setdefault(device.area.names[0] if device.area else "その他", []).append(device)
    full = "\n".join(
        f"{room}: {'、'.join(device.names[0] for device in devices)}"
        for room, devices in rooms.items()
    )
    if len(full) <= MAX_LISTED_CHARACTERS:
        return f"機器:\n{full}" if full else "操作できる機器はない。"
    names = [device.names[0] for device in workable]
    commonest = sorted(dict.fromkeys(names), key=names.count, reverse=True)
    return (
        f"部屋: {_fit(rooms)}\n機器の例: {_fit(commonest)}\n"
        "機器は「部屋の名前」で指せる。一覧は observe で調べる。"
    )


def _fit(names: Iterable[str]) -> str:
    listed = "、".join(names)
    limit = MAX_LISTED_CHARACTERS // 2
    return listed if len(listed) <= limit else listed[:limit].rpartition("、")[0] + "など"
