"""A route: its router, its health and its errors."""

import asyncio
import json
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, suppress
from typing import Any

from ..background_service import BackgroundService
from ..litellm_loader import load_litellm
from ..settings import Deployment
from ..status import ApiError, State, Status
from . import deployments

LOAD_WAIT_S = 60
LOOKUP_INTERVAL_S = 30
_REASONS = {
    400: "the provider refused the request; check its model and api_key",
    401: "the provider refused its api_key",
    402: "the provider wants payment",
    403: "the provider does not allow its api_key to do this",
    404: "the provider has no such model, or its url is wrong",
    429: "the provider's quota is used up for now",
}


class Route(BackgroundService):
    """One name for one or more deployments."""

    backend = "litellm"
    _litellm: Any
    _router: Any

    def __init__(self, name: str, served_by: Sequence[Deployment]) -> None:
        self._name = name
        self._deployments = served_by
        self._local = False
        self._loaded = asyncio.Event()

    def __str__(self) -> str:
        return f"Route {self._name}"

    async def run(self) -> None:
        """Load the router, and keep track of where the deployments' names point."""
        await self._locate()
        try:
            self._litellm = await load_litellm()
            self._router = await asyncio.to_thread(self._make_router)
        except Exception as err:  # noqa: BLE001 - the local model must outlive a broken LiteLLM
            self.report(Status(State.MISSING, f"LiteLLM cannot start: {type(err).__name__}"))
        else:
            self.report(Status(State.READY))
        self._loaded.set()
        while True:
            await asyncio.sleep(LOOKUP_INTERVAL_S)
            await self._locate()

    def health(self) -> dict[str, Any]:
        """Add whether everything sent to it stays in the house."""
        return {"state": self.status.state, "reason": self.status.reason, "local": self._local}

    async def events(self, request: dict[str, Any]) -> AsyncGenerator[bytes]:
        """Yield a reply's server-sent events. Closing this hangs up on the provider."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._loaded.wait(), LOAD_WAIT_S)
        self.status.require_ready(str(self))
        try:
            reply = await self._router.acompletion(
                self._name, stream=True, **deployments.arguments(request)
            )
            async with aclosing(reply):
                async for chunk in reply:
                    fields = chunk.model_dump(mode="json", exclude_none=True)
                    yield f"data: {json.dumps(fields)}\n\n".encode()
        except Exception as err:  # noqa: BLE001 - LiteLLM's errors have no common base
            error = self._translate(err)
            self.report(Status(State.READY, str(error)))
            raise error from None
        self.report(Status(State.READY))
        yield b"data: [DONE]\n\n"

    def _make_router(self) -> Any:
        return self._litellm.Router(
            [deployments.describe(each) for each in self._deployments],
            # One failure rests a deployment, and the request goes to each of the others in turn.
            allowed_fails=0,
            num_retries=0,
            enable_weighted_failover=True,
            max_fallbacks=len(self._deployments),
        )

    async def _locate(self) -> None:
        self._local = all(await asyncio.gather(*map(deployments.is_local, self._deployments)))

    def _translate(self, err: Exception) -> ApiError:
        """Name a failure, but not in its own words, which may hold a key or what was said."""
        err = getattr(err, "original_exception", None) or err
        if isinstance(err, self._litellm.ContextWindowExceededError):
            return ApiError(400, "context_length_exceeded", f"{self}: the prompt is too long")
        if isinstance(err, self._litellm.Timeout):
            return ApiError(504, "upstream_timeout", f"{self}: the provider took too long")
        # The router's own 429 means that every deployment is resting.
        resting = isinstance(err, self._litellm.types.router.RouterRateLimitError)
        status = 503 if resting else getattr(err, "status_code", 500)
        reason = _REASONS.get(status, "no deployment can answer now")
        return ApiError(502, "upstream_error", f"{self}: {reason}")
