"""From the transcript to the reply's first audio, with the real engine and Open JTalk."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

import aiohttp
from homeassistant.components.assist_pipeline import async_get_pipelines, async_update_pipeline
from homeassistant.core import HomeAssistant

from demo import programs
from demo.instance import async_add_satellite, async_configure
from devkit.ports import free_port
from devkit.toolchain import SetupError

from .bench_report import section, verdict
from .bench_setup import PEER, async_add_peer, async_small_home
from .first_sound_clients import Dictation, Heard, WirePeer, async_stock_turn
from .gemma import PI_WRITES_PER_S, TIMEOUT, gemma
from .report import percentile
from .scripted import Reply, ScriptedServer

MOST_MS = 300
MOST_SHARE = 0.5
SETTLE_S = 5
BYTES_PER_S = 48000

# No two have the same reply, so that the engine's cache of phrases does not help.
ORDERS = (
    *(f"エアコンを冷房の{degrees}度にして" for degrees in range(18, 30)),
    *(f"寝室の照明を{percent}%にして" for percent in range(10, 100, 5)),
    *(
        f"{name}{verb}"
        for name in ("キッチンライト", "こたつ", "テレビ", "加湿器", "フロアランプ", "玄関ライト")
        for verb in ("つけて", "ついてる？", "消して")
    ),
    *(f"{room}の{what}は？" for room in ("リビング", "寝室") for what in ("温度", "湿度")),
    *(f"{room}のカーテン{verb}" for room in ("リビング", "寝室") for verb in ("開けて", "閉めて")),
    *("全部の電気をつけて", "電気を全部消して", "今何時？", "今日は何日？"),
)
REPLIES = (
    "吾輩は猫である。名前はまだない。飯の時間には起こしてくれ。",
    "今日は一日、日なたで寝ておった。たいそう心地よかったぞ。おぬしも少しは休むがよい。",
    "人間というものは、実に忙しい生き物である。朝から晩まで働いて、夜には疲れたと嘆いておる。"
    "たまには吾輩を見習って、何もせぬ日を作るがよいぞ。",
)

type Client = Callable[[], Awaitable[Heard]]


@dataclass(frozen=True)
class Rig:
    """The parts that a turn needs."""

    dictation: Dictation
    server: ScriptedServer
    engine_url: str

    async def async_reflex_table(self, client: Client) -> str:
        """Time the stock word that opens each reply, and the sentence that follows it."""
        first, second, silence = [], [], []
        for self.dictation.text in ORDERS:
            heard = await client()
            if self.server.requests:
                raise SetupError(f"The reflex left this to the model: {self.dictation.text}")
            opening = await self._async_size("".join(heard.text.partition("。")[:2]))
            first.append((heard.time_past(0) - self.dictation.heard_at) * 1000)
            second.append((heard.time_past(opening) - self.dictation.heard_at) * 1000)
            silence.append(max(0, second[-1] - first[-1] - opening / BYTES_PER_S * 1000))
        target = verdict(f"p95 under {MOST_MS} ms", percentile(first, 95) < MOST_MS)
        return section(
            f"First sound of {len(ORDERS)} reflex turns",
            ["From the transcript to", "Median", "p95", "Target"],
            (
                [label, f"{median(times):.0f} ms", f"{percentile(times, 95):.0f} ms", goal]
                for label, times, goal in (
                    ("the first audio, a stock word", first, target),
                    ("the second sentence's audio", second, ""),
                    ("(the wait for it, once the word has been played)", silence, ""),
                )
            ),
        )

    async def async_model_turn(self, client: Client, pieces: list[str]) -> float:
        """Return the seconds to the first audio of a reply that is written at a Pi's pace."""
        self.dictation.text = "何か話して"
        self.server.will(Reply(pieces, pause_s=1 / PI_WRITES_PER_S))
        heard = await client()
        if heard.text != "".join(pieces):
            raise SetupError(f"This is not the model's reply: {heard.text}")
        return heard.time_past(0) - self.dictation.heard_at

    async def _async_size(self, sentence: str) -> int:
        url, body = f"{self.engine_url}/v1/audio/speech", {"response_format": "pcm"}
        async with aiohttp.request(
            "POST", url, json=body | {"input": sentence}, timeout=TIMEOUT, raise_for_status=True
        ) as response:
            return len(await response.read())


async def async_measure(hass: HomeAssistant, folder: Path) -> str:
    """Return the tables for reflex turns and for the model's."""
    async with gemma(folder) as model:
        replies = [await model.async_pieces(each) for each in REPLIES]
    home, satellite, port = await async_small_home(hass), WirePeer(), free_port()
    rig = Rig(Dictation(), ScriptedServer(), f"http://127.0.0.1:{port}")
    await rig.dictation.async_install(hass)
    async with rig.server.serving(), satellite.serving():
        engine = partial(programs.engine, folder, port, {"url": rig.server.url})
        async with engine():
            entry = await async_configure(hass, "neko", {"url": rig.engine_url})
            pipeline = next(each for each in async_get_pipelines(hass) if each.name == "Neko")
            await async_update_pipeline(hass, pipeline, stt_engine=rig.dictation.entity_id)
            room, log = home.areas["リビング"], folder / "satellite.log"
            await async_add_satellite(hass, entry, satellite.port, room, log)
            await asyncio.wait_for(satellite.linked.wait(), TIMEOUT.total)
            await asyncio.sleep(SETTLE_S)
            reflex = await rig.async_reflex_table(satellite.async_turn)
            ours = [await rig.async_model_turn(satellite.async_turn, each) for each in replies]
        # A new engine, which has never spoken these sentences.
        async with engine():
            peer = await async_add_peer(hass, rig.server, rig.server.url)
            await async_update_pipeline(
                hass, pipeline, stt_engine=rig.dictation.entity_id, conversation_engine=peer
            )
            await asyncio.sleep(SETTLE_S)
            stock = partial(async_stock_turn, hass, pipeline.id)
            await rig.async_model_turn(stock, ["にゃあ。"])  # its first turn loads its tools
            theirs = [await rig.async_model_turn(stock, each) for each in replies]
    return reflex + section(
        f"First sound of a three-sentence reply, written at {PI_WRITES_PER_S} tokens a second",
        ["Reply", f"`{PEER}`", "Neko", "Share", "Target"],
        (
            [
                f"{len(''.join(pieces))} characters, {len(pieces)} tokens",
                *(f"{peer_s:.2f} s", f"{neko_s:.2f} s", f"{neko_s / peer_s:.0%}"),
                verdict(f"at most {MOST_SHARE:.0%}", neko_s / peer_s <= MOST_SHARE),
            ]
            for pieces, neko_s, peer_s in zip(replies, ours, theirs, strict=True)
        ),
    )
