"""How a failure reaches the client."""

import logging

from aiohttp import web
from aiohttp.typedefs import Handler

from ..status import ApiError

_LOGGER = logging.getLogger(__name__)


@web.middleware
async def errors_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Give every failure OpenAI's shape."""
    try:
        return await handler(request)
    except ApiError as err:
        error = err
    except web.HTTPError as err:
        error = ApiError(err.status, err.reason.lower().replace(" ", "_"), err.text or err.reason)
    except Exception:
        _LOGGER.exception("%s failed", request.path)
        error = ApiError(500, "internal_error", "The engine failed; its log says how")
    return web.json_response(error.as_json(), status=error.status)
