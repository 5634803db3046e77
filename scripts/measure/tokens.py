"""The tokens that a turn costs, for Neko and for core's `llama_cpp`, with an ideal model."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from homeassistant.core import HomeAssistant

from demo.home import Home
from demo.instance import async_configure
from devkit.toolchain import SetupError

from .bench_report import section, verdict
from .bench_setup import NEKO, PEER, async_add_peer, async_enlarge, async_small_home, async_warmed
from .gemma import PI_READS_PER_S, PI_WRITES_PER_S, Cost, Gemma, gemma
from .scoring import add_speaker, async_say
from .scripted import Reply, ScriptedServer
from .tokens_reach import async_unreachable

MOST_IN_PROMPT = (1000, 2000)  # in the small home and the large
LONG_TALK = 12  # turns, which is enough for a trim


def _call(tool: str, **arguments: object) -> Reply:
    return Reply(calls=[(tool, arguments)])


@dataclass(frozen=True)
class Scene:
    """A turn, and the least that a model could write for it. Neko may leave its replies unused."""

    label: str
    said: str
    neko: Sequence[Reply]
    peer: Sequence[Reply]
    most_read: int  # Neko's target, in one call; 0 is no call
    changes: str | None = None
    tells: str = ""


def _chat(label: str, said: str, reply: str) -> Scene:
    return Scene(label, said, [Reply(reply)], [Reply(reply)], most_read=20, tells=reply)


GREETING = _chat("first after start", "退屈だなあ", "うむ、よい日である。")
SCENES = (
    GREETING,
    _chat("chat", "調子はどう？", "吾輩は今日も元気である。"),
    Scene(
        "plain command",
        "キッチンライトをつけて",
        [_call("control_device", name="キッチンライト", action="on")],
        [_call("intent__HassTurnOn", name="キッチンライト"), Reply("キッチンライトをつけたぞ。")],
        most_read=0,
        changes="light.kitchen",
    ),
    Scene(
        "sensor question",
        "リビングの温度は？",
        [_call("observe", target="meter:リビングの温度"), Reply("23.4度である。")],
        [
            _call("homeassistant__GetLiveContext", area="リビング", name="温度"),
            Reply("23.4度である。"),
        ],
        most_read=0,
        tells="23.4",
    ),
    Scene(
        "indirect wish",
        "寝室で本を読みたいな",
        [_call("control_device", name="寝室の照明", action="on"), Reply("照明をつけたぞ。")],
        [_call("intent__HassTurnOn", name="寝室の照明"), Reply("照明をつけたぞ。")],
        most_read=40,
        changes="light.bedroom",
    ),
)
SMALL_TALK = _chat(f"chat, worst of the next {LONG_TALK}", "お話の続きは？", "続きは明日である。")
SUMMARY = Reply("朝の挨拶をして、照明をつけた。")


@dataclass
class Talk:
    """One agent's conversation, with every request that it sends replayed on the real server."""

    home: Home
    server: ScriptedServer
    model: Gemma
    agent_id: str
    speaker: str
    last_request: dict[str, Any] = field(default_factory=dict)

    async def async_play(self, scene: Scene) -> list[Cost]:
        """Pause, speak, and return the cost of each call."""
        if self.agent_id == NEKO:
            await self._async_pause()
        replies = scene.neko if self.agent_id == NEKO else scene.peer
        self.server.will(*replies)
        before = self.home.snapshot()
        told = await async_say(
            self.home.hass, self.agent_id, scene.said, self.speaker, self.speaker
        )
        requests = self._take_requests()
        changed = self.home.changed_since(before)
        if list(changed) != ([scene.changes] if scene.changes else []) or scene.tells not in told:
            raise SetupError(f"{self.agent_id} got {scene.said} wrong: {told} {changed}")
        results = [each["messages"][-1]["content"] for each in requests[1:]]
        if results and scene.tells not in "".join(results):
            raise SetupError(f"{self.agent_id}'s tool did not answer {scene.said}: {results}")
        self.last_request = requests[-1] if requests else self.last_request
        return [
            await self.model.async_replay(*each) for each in zip(requests, replies, strict=False)
        ]

    async def _async_pause(self) -> None:
        """Give Neko its idle time. A summary goes to a lane of its own, so it is not replayed."""
        self.server.will(SUMMARY)
        await async_warmed(self.server)
        for request in self._take_requests():
            if request["lane"] is None:
                raise SetupError("Neko used the conversation's cache for background work.")
        while self.server.warm_ups:
            await self.model.async_replay(self.server.warm_ups.pop(0), None)

    def _take_requests(self) -> list[dict[str, Any]]:
        requests, self.server.requests = self.server.requests, []
        self.server.script.clear()
        return requests


async def async_measure(hass: HomeAssistant, folder: Path) -> str:
    """Return the tables of turns and of whole prompts."""
    home, server = await async_small_home(hass), ScriptedServer()
    async with server.serving(), gemma(folder) as model:
        peer = await async_add_peer(hass, server, server.url)
        entry = await async_configure(hass, "neko", {"url": server.url})
        server.warm_ups.clear()  # the form's probe

        async def play(agent_id: str, *scenes: Scene) -> tuple[list[list[Cost]], int]:
            await model.async_forget()
            home.reset({})
            speaker = add_speaker(hass, entry.entry_id, home.areas["リビング"])
            talk = Talk(home, server, model, agent_id, speaker)
            return [await talk.async_play(each) for each in scenes], len(talk.last_request["tools"])

        scenes = (*SCENES, *[SMALL_TALK] * LONG_TALK)
        small = [await play(agent_id, *scenes) for agent_id in (NEKO, peer)]
        sizes = [len(home.devices)]
        await async_enlarge(home)
        large = [await play(agent_id, GREETING) for agent_id in (NEKO, peer)]
        sizes.append(len(home.devices))
        lost = await async_unreachable(home, server)

    prompts = []
    for size, most, agents in zip(sizes, MOST_IN_PROMPT, (small, large), strict=True):
        wholes = [(turns[0][0].cached + turns[0][0].read, tools) for turns, tools in agents]
        cells = [f"{n:,} with {tools} tools, ~{n / PI_READS_PER_S:.0f} s" for n, tools in wholes]
        prompts.append([size, *reversed(cells), verdict(f"at most {most:,}", wholes[0][0] <= most)])
    return (
        _turn_table(small[0][0], small[1][0])
        + section("The whole prompt", ["Entities", f"`{PEER}`", "Neko", "Target"], prompts)
        + verdict(f"Neko's model reached {sizes[1] - len(lost)} of {sizes[1]}; all", not lost)
        + (f" ({', '.join(lost[:10])})" if lost else "")
        + ".\n\nSeconds marked ~ are estimates for a Pi 5.\n"
    )


def _turn_table(neko: list[list[Cost]], peer: list[list[Cost]]) -> str:
    def shown(turns: list[list[Cost]]) -> list[list[Cost]]:
        return [*turns[: len(SCENES)], max(turns[len(SCENES) :], key=_read)]

    rows = []
    for scene, ours, theirs in zip((*SCENES, SMALL_TALK), shown(neko), shown(peer), strict=True):
        target = f"1 call, at most {scene.most_read} read" if scene.most_read else "no call"
        met = len(ours) == bool(scene.most_read) and _read(ours) <= scene.most_read
        rows.append([scene.label, *_cells(theirs), *_cells(ours), verdict(target, met)])
    header = ["Turn", f"`{PEER}`: calls, read, written", "Pi 5", "Neko", "Pi 5", "Target"]
    return section("Tokens of a turn", header, rows)


def _read(calls: Sequence[Cost]) -> int:
    return sum(each.read for each in calls)


def _cells(calls: Sequence[Cost]) -> tuple[str, str]:
    written = sum(each.written for each in calls)
    seconds = _read(calls) / PI_READS_PER_S + written / PI_WRITES_PER_S
    return f"{len(calls)}, {_read(calls):,}, {written}", f"~{seconds:.1f} s"
