"""What `scripts/eval --spoken` does once everything is installed."""

import argparse
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from homeassistant.helpers import entity_registry as er

from demo.home import Home
from demo.instance import home_assistant
from devkit.ports import free_port
from devkit.toolchain import SetupError, say
from devkit.voices import Condition

from . import engine_rig, stock_pipeline
from .assist_client import Run, assist_client
from .case_files import read
from .case_outcome import Answer
from .case_stage import Stage, staged
from .report import table
from .scoring import Case, Verdict, asks_back, async_say, judge
from .speech import Microphone, Speech, async_record

NEKO, PEER = "Neko", "Built-in"
PIPELINES = {NEKO: engine_rig.PIPELINE, PEER: stock_pipeline.PIPELINE}
YES = "はい"
PROGRESS_EVERY = 10


@dataclass(frozen=True)
class Result:
    """How one case went, for one agent in one condition."""

    home: str
    agent: str
    condition: Condition
    runs: Sequence[Run]
    verdict: Verdict
    asked: bool
    right_after_yes: bool


@dataclass(frozen=True)
class Examiner:
    """Speaks the cases of one home."""

    name: str
    home: Home
    neko: engine_rig.Neko
    recordings: Mapping[tuple[str, Condition], Speech]
    stage: Stage | None

    async def async_run(self, agent: str, condition: Condition, case: Case) -> Result:
        """Put the home in the case's state, speak, and judge."""
        if self.stage:
            runs, verdict = await self._async_play(self.stage, agent, condition, case)
            asked = agent == NEKO and not verdict.passed and asks_back(verdict.reply)
            mended = False
            if asked and "answer" not in case:
                again = {**case, "answer": YES}
                mended = (await self._async_play(self.stage, agent, condition, again))[1].passed
            return Result(self.name, agent, condition, runs, verdict, asked, mended)
        home, runs = self.home, []
        room = home.areas.get(case.get("from", ""))
        home.reset(case.get("setup", {}))
        async with assist_client(home.hass, self.neko.entry, PIPELINES[agent], room) as client:

            async def speak(text: str) -> Run:
                run = await client.async_turn(
                    Microphone(self.recordings[text, condition]).at_once()
                )
                await home.hass.async_block_till_done()
                return run

            await self.neko.async_ready()
            before = last = home.snapshot()
            for text in case["say"]:
                last = home.snapshot()
                runs.append(await speak(str(text)))
            verdict = judge(home, case, before, runs[-1].reply)
            asked = agent == NEKO and asks_back(verdict.reply) and not home.changed_since(last)
            mended = False
            if asked and case["kind"] != "leave":
                # The question may well hold the very words that the answer should have.
                verdict = replace(verdict, passed=False)
                answer = (await speak(YES)).reply
                mended = judge(home, case, before, answer).passed and not asks_back(answer)
        return Result(self.name, agent, condition, runs, verdict, asked, mended)

    async def _async_play(
        self, stage: Stage, agent: str, condition: Condition, case: Case
    ) -> tuple[list[Run], Verdict]:
        hass, runs, room = self.home.hass, list[Run](), self.home.areas[case["from"]]
        device_id = await stage.async_set_up(case)
        async with assist_client(hass, self.neko.entry, PIPELINES[agent], room) as client:

            async def speak(text: str) -> Answer:
                audio = Microphone(self.recordings[text, condition]).at_once()
                runs.append(await client.async_turn(audio))
                return Answer(runs[-1].reply, runs[-1].asks)

            # It lends its microphone to the device that has the room's timers and alarms.
            er.async_get(hass).async_update_entity(client.entity_id, device_id=device_id)
            await hass.async_block_till_done()
            await self.neko.async_ready()
            return runs, await stage.async_play(case, speak)


async def async_main(options: argparse.Namespace) -> int:
    """Score the files. The exit status is 1 if Neko took a wrong action."""
    homes = [(path.stem, read(path)) for path in options.files]
    left_out = sum(not _can_be_spoken(case) for _, home in homes for case in home["cases"])
    for _, each in homes:
        each["cases"] = list(filter(_can_be_spoken, each["cases"]))[:: options.every]
    if not any(home["cases"] for _, home in homes):
        raise SetupError("No case can be spoken: each is tagged asr, or has no words.")
    agents, results = [NEKO] if options.no_peer else [NEKO, PEER], list[Result]()
    async with AsyncExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        say("Starting Home Assistant and the engine ...")
        hass = await running.enter_async_context(home_assistant(folder, free_port()))
        neko = await running.enter_async_context(engine_rig.neko(hass, folder, options.recognizer))
        if PEER in agents:
            await running.enter_async_context(stock_pipeline.serving(hass, folder))
        for name, description in homes:
            texts = [YES, *(str(text) for case in description["cases"] for text in _turns(case))]
            recordings = await async_record(texts, options.voice)
            home = await Home.async_install(hass, description)
            timed, cases = "now" in description, description["cases"]
            async with staged(home, neko.entry, description) if timed else nullcontext() as stage:
                await async_say(hass, "conversation.neko", "ぬぺぽ", "warm-up", None)
                examiner = Examiner(name, home, neko, recordings, stage)
                for agent in agents:
                    for condition in options.voice:
                        results += await _async_score(examiner, agent, condition, cases)
            await home.async_remove()
    _report(results, options, left_out)
    return int(any(each.verdict.wrong_action for each in results if each.agent == NEKO))


def _turns(case: Case) -> list[str]:
    """Return all that may be said in it."""
    return [*case["say"], *(case[key] for key in ("answer", "then") if key in case)]


def _can_be_spoken(case: Case) -> bool:
    """A case tagged `asr` is a recogniser's writing, which a synthesiser would read as written."""
    has_words = all(any(map(str.isalnum, str(text))) for text in case["say"])
    return bool(case["tag"] != "asr" and case["say"] and has_words)


async def _async_score(
    examiner: Examiner, agent: str, condition: Condition, cases: Sequence[Case]
) -> list[Result]:
    results = []
    for done, case in enumerate(cases, 1):
        results.append(await examiner.async_run(agent, condition, case))
        if done % PROGRESS_EVERY == 0 or done == len(cases):
            passed = sum(each.verdict.passed for each in results)
            say(f"{examiner.name}, {agent}, {condition}: {done} of {len(cases)}, {passed} passed")
    return results


def _report(results: Sequence[Result], options: argparse.Namespace, left_out: int) -> None:
    conditions: list[Condition] = options.voice
    groups = {str(each): [each] for each in conditions}
    for room in dict.fromkeys(each.room for each in conditions):
        if 1 < len(there := [each for each in conditions if each.room == room]) < len(conditions):
            groups[f"every voice, {room}"] = there
    groups["in all"] = conditions
    titles = {
        NEKO: f"{NEKO}, listening with {options.recognizer}",
        PEER: f"{PEER} agent, behind wyoming-faster-whisper",
    }
    for agent in dict.fromkeys(each.agent for each in results):
        own = [each for each in results if each.agent == agent]
        rows = {
            label: _figures([each for each in own if each.condition in group], agent)
            for label, group in groups.items()
        }
        header = ["Voice and room", *rows["in all"]]
        table(titles[agent], header, ([label, *row.values()] for label, row in rows.items()))
    print("\nAsking back is a miss. Wrong actions include those on leave cases.")
    if left_out:
        print(f"Not spoken, being tagged asr or without words: {left_out} of the files' cases.")
    if options.failures:
        print()
        for each in results:
            if each.agent == NEKO and (each.asked or not each.verdict.passed):
                print(_failure(each))


def _figures(results: Sequence[Result], agent: str) -> dict[str, Any]:
    def right(*kinds: str) -> str:
        passed = [each.verdict.passed for each in results if each.verdict.case["kind"] in kinds]
        return f"{sum(passed)}/{len(passed)} ({sum(passed) / len(passed):.0%})" if passed else "-"

    leaves = [each for each in results if each.verdict.case["kind"] == "leave"]
    acted_on_leave = sum(each.verdict.wrong_action for each in leaves)
    asked_on_leave = sum(each.asked for each in leaves)
    asking = {
        "Asked back": sum(each.asked for each in results) - asked_on_leave,
        f"Of those, right after 「{YES}」": sum(each.right_after_yes for each in results),
        "Asked on leave cases": asked_on_leave,
    }
    return {
        "Right": right("command", "question"),
        "Commands": right("command"),
        "Questions": right("question"),
        "Wrong actions": sum(each.verdict.wrong_action for each in results),
        "Actions on leave cases": f"{acted_on_leave}/{len(leaves)}",
        **(asking if agent == NEKO else {}),
    }


def _failure(result: Result) -> str:
    verdict, case = result.verdict, result.verdict.case
    word = "WRONG" if verdict.wrong_action else "asked" if result.asked else "missed"
    where = f"{result.home} {result.condition} {case['kind']}:{case['tag']} {case.get('from', '-')}"
    turns = "; ".join(
        f"said 「{said}」 heard 「{run.heard}」 reply 「{run.reply}」"
        for said, run in zip(_turns(case), result.runs, strict=False)
    )
    after = verdict.changed or ("(right after a yes)" if result.right_after_yes else "")
    return f"{word} {where}: {turns} {after}".rstrip()
