"""A route's settings and a client's request, in LiteLLM's terms."""

from typing import Any

import httpx
from yarl import URL

from ..network import stays_home
from ..settings import Deployment

# A machine that is asleep does not refuse a connection; it never answers.
CONNECT_TIMEOUT_S = 5
# LiteLLM's `ollama_chat` looks models up with blocking calls, so Ollama's OpenAI-style API is used.
_ADAPTERS = {"llama-server": "hosted_vllm", "ollama": "hosted_vllm"}
# LiteLLM takes its own options among a request's, so a client could otherwise name an `api_base`
# and be sent the key.
_PASSED_ON = (
    *("messages", "tools", "tool_choice", "parallel_tool_calls", "response_format"),
    *("max_tokens", "max_completion_tokens", "temperature", "top_p", "stop", "seed"),
    *("reasoning_effort", "chat_template_kwargs", "stream_options"),
)


def describe(deployment: Deployment) -> dict[str, Any]:
    """Return an entry of the router's model list."""
    provider = deployment.provider
    unknown = [] if provider == "llama-server" else ["chat_template_kwargs"]
    if provider == "gemini" and "flash" not in deployment.model:
        unknown.append("reasoning_effort")  # LiteLLM would tell Pro not to think, which is refused
    parameters = {
        "model": f"{_ADAPTERS.get(provider, provider)}/{deployment.model}",
        "api_base": deployment.url and _base(provider, deployment.url),
        # Without one, LiteLLM would send whatever key the environment has.
        "api_key": deployment.api_key or "none",
        "order": deployment.order,
        "weight": deployment.weight,
        "cooldown_time": deployment.cooldown,
        "timeout": httpx.Timeout(deployment.timeout, connect=CONNECT_TIMEOUT_S),
        "drop_params": True,
        "additional_drop_params": unknown,
    }
    return {"model_name": deployment.name, "litellm_params": parameters}


def _base(provider: str, url: str) -> str:
    """Take a URL with or without the API's version."""
    if provider == "anthropic":
        return url.removesuffix("/v1")
    if URL(url).path != "/":
        return url
    return f"{url}/v1beta" if provider == "gemini" else f"{url}/v1"


def arguments(request: dict[str, Any]) -> dict[str, Any]:
    """Return what a provider may be told of a request."""
    told = {key: request[key] for key in _PASSED_ON if request.get(key) is not None}
    if "grammar" in request:
        # llama-server's grammar stays behind, and without it `none` would forbid every call.
        told.pop("tool_choice", None)
    return told


async def is_local(deployment: Deployment) -> bool:
    """Claude and Gemini never are: at a private address there can only be a proxy for them."""
    if deployment.url is None or deployment.provider in ("anthropic", "gemini"):
        return False
    return await stays_home(deployment.url, deployment.model)
