"""Runs the checks in turn, prints a line for each, and then compares the recognisers."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import aiohttp

from ..engine import NAME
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


async def check(url: str, api_key: str | None, recordings: Sequence[Recording] = ()) -> bool:
    """Return whether nothing failed."""
    headers = {"Authorization": f"Bearer {api_key}"} if api_key else {}
    timeout = aiohttp.ClientTimeout(total=REQUEST_TIMEOUT_S)
    async with aiohttp.ClientSession(url, headers=headers, timeout=timeout) as http:
        client = Client(http)
        if not await _passes("engine", _identify, client):
            return False
        routes = {
            f"route {name}": partial(model_checks.check_tool_call, route=name)
            for name in (await client.health())["routes"]
        }
        results = [await _passes(*each, client) for each in (MODEL_CHECKS | routes).items()]
        try:
            await comparison.compare(client, recordings)
        except FailedError as err:
            print(f"FAIL  compare  {err}", flush=True)
            return False
    return all(results)


async def _identify(client: Client) -> str:
    health = await client.health()
    if health.get("service") != NAME:
        raise FailedError(f"something else is listening there, and not {NAME}")
    await client.request("GET", "/v1/models")  # which needs the key
    return f"{NAME} {health['version']}"


async def _passes(name: str, model_check: ModelCheck, client: Client) -> bool:
    try:
        verdict, detail = "pass", await model_check(client)
    except SkippedError as err:
        verdict, detail = "skip", str(err)
    except FailedError as err:
        verdict, detail = "FAIL", str(err)
    except (LookupError, TypeError, AttributeError) as err:
        verdict, detail = "FAIL", f"the answer cannot be read: {err!r}"
    print(f"{verdict}  {name:<8} {' '.join(detail.split())}", flush=True)
    return verdict != "FAIL"
