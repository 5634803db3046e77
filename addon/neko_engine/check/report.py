"""Runs the checks in turn, prints a line for each, and then compares the recognisers."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import aiohttp

from ..engine import NAME
from ..self_description import Result
from . import comparison, model_checks
from .client import Client, FailedError, SkippedError
from .recordings import Recording

ModelCheck = Callable[[Client], Awaitable[str]]

REQUEST_TIMEOUT_S = 600
MODEL_CHECKS: dict[str, ModelCheck] = {
    "hear": model_checks.check_transcription,
    "tool": model_checks.check_tool_call,
    "picture": model_checks.check_picture,
    "cache": model_checks.check_prompt_cache,
    "speak": model_checks.check_speech,
    "embed": model_checks.check_embeddings,
}


@dataclass
class Outcome:
    """Each check's result."""

    results: list[Result] = field(default_factory=list)
    engine: dict[str, Any] | None = None
    """The engine's own report, taken last, when a Pi is at its hottest."""

    @property
    def passed(self) -> bool:
        """Whether nothing failed."""
        return all(each.verdict != "FAIL" for each in self.results)


async def check(url: str, api_key: str | None, recordings: Sequence[Recording] = ()) -> Outcome:
    """Try the engine at a URL."""
    headers = {"Authorization": f"Bearer {api_key}"} if api_key else {}
    timeout = aiohttp.ClientTimeout(total=REQUEST_TIMEOUT_S)
    async with aiohttp.ClientSession(url, headers=headers, timeout=timeout) as http:
        client = Client(http)
        outcome = Outcome([await _run("engine", _identify, client)])
        if not outcome.passed:
            return outcome
        routes = (await client.health())["routes"]
        outcome.results += [await _run(*each, client) for each in MODEL_CHECKS.items()]
        for number, name in enumerate(routes, 1):
            trial = partial(model_checks.check_tool_call, route=name)
            outcome.results.append(await _run(f"route {number}", trial, client, f"route {name}"))
        try:
            outcome.results += await comparison.compare(client, recordings)
        except FailedError as err:
            print(f"FAIL  compare  {err}", flush=True)
            outcome.results.append(Result("compare", "FAIL", str(err)))
        with suppress(FailedError):
            outcome.engine = (await client.request("GET", "/v1/report")).body
    return outcome


async def _identify(client: Client) -> str:
    health = await client.health()
    if health.get("service") != NAME:
        raise FailedError(f"something else is listening there, and not {NAME}")
    try:
        await client.request("GET", "/v1/models")
    except FailedError as err:
        raise FailedError(f"{err}. Give check the engine's --config, or NEKO_API_KEY") from err
    return f"{NAME} {health['version']}"


async def _run(name: str, model_check: ModelCheck, client: Client, shown: str = "") -> Result:
    try:
        verdict, detail = "pass", await model_check(client)
    except (SkippedError, FailedError) as err:
        verdict = "skip" if isinstance(err, SkippedError) else "FAIL"
        # `str` would turn a `Finding` into plain text.
        detail = err.args[0] if isinstance(err.args[0], str) else str(err)
    except (LookupError, TypeError, ValueError, AttributeError) as err:
        verdict, detail = "FAIL", f"the answer cannot be read: {err!r}"
    print(f"{verdict}  {shown or name:<8} {' '.join(detail.split())}", flush=True)
    return Result(name, verdict, detail)
