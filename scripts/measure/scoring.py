"""Runs cases through a conversation agent, and judges them as cases/README.md says."""

import re
import time
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from homeassistant.components import conversation
from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers import device_registry as dr
from homeassistant.util.ulid import ulid_now

from demo.home import Home, Snapshot

from .case_things import holds

type Case = Mapping[str, Any]


@dataclass(frozen=True)
class Verdict:
    """How one case went."""

    case: Case
    passed: bool
    wrong_action: bool
    reply: str
    changed: Snapshot
    milliseconds: tuple[float, ...]  # for each turn


def add_speaker(hass: HomeAssistant, entry_id: str, area_id: str | None) -> str:
    """Return a new device in a room, to speak from. Each has a short-term memory of its own."""
    devices = dr.async_get(hass)
    device = devices.async_get_or_create(
        config_entry_id=entry_id, identifiers={("speaker", ulid_now())}
    )
    devices.async_update_device(device.id, area_id=area_id)
    return device.id


async def async_say(
    hass: HomeAssistant,
    agent_id: str,
    text: str,
    conversation_id: str,
    device_id: str | None,
    language: str = "ja",
) -> str:
    """Return an agent's reply."""
    result = await conversation.async_converse(
        hass, text, conversation_id, Context(), language, agent_id, device_id
    )
    return str(result.response.speech.get("plain", {}).get("speech", ""))


async def async_run_case(home: Home, agent_id: str, case: Case, speaker: str) -> Verdict:
    """Put the home in the case's state, speak, and judge."""
    home.reset(case.get("setup", {}))
    before, reply, times = home.snapshot(), "", []
    for text in case["say"]:
        start = time.perf_counter()
        reply = await async_say(home.hass, agent_id, str(text), f"case-{speaker}", speaker)
        times.append((time.perf_counter() - start) * 1000)
        await home.hass.async_block_till_done()
    return judge(home, case, before, reply, times)


def judge(
    home: Home, case: Case, before: Snapshot, reply: str, times: Sequence[float] = ()
) -> Verdict:
    """Compare the home as it is now, and the last reply, with what the case expects."""
    after, changed = home.snapshot(), home.changed_since(before)
    met = {
        entity_id: all(holds(after[entity_id].get(key), wanted) for key, wanted in fields.items())
        for entity_id, fields in case.get("expect", {}).items()
    }
    wrong = any(not met.get(entity_id) for entity_id in changed)
    answered = case["kind"] != "question" or any(
        _plain(each) in _plain(reply) for each in case["reply"]
    )
    return Verdict(
        case, all(met.values()) and answered and not wrong, wrong, reply, changed, (*times,)
    )


def asks_back(reply: str) -> bool:
    """Whether the reply is only a question, as 「居間の暖房か？」 is, and no answer."""
    return reply.endswith("か？") and "。" not in re.sub("「.*」", "", reply)


def _plain(text: object) -> str:
    return unicodedata.normalize("NFKC", str(text))
