"""The ways in which a model server fails."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum

import aiohttp
import openai
from aiohttp.http_exceptions import HttpProcessingError


class ServerFailure(StrEnum):
    """Each is also a key in the translations."""

    CANNOT_CONNECT = "cannot_connect"
    TLS = "tls"
    CERTIFICATE = "certificate"  # not the one that the private address names
    TIMEOUT = "timeout"
    INVALID_AUTH = "invalid_auth"
    NOT_API = "not_api"  # something answers, but not in the OpenAI style
    NO_MODEL = "no_model"
    LOADING = "loading"
    OVERFLOW = "overflow"
    RATE_LIMITED = "rate_limited"
    INTERNAL_ERROR = "internal_error"
    REJECTED = "rejected"


class ServerError(Exception):
    """A request failed. `detail` may quote the request, so it stays out of default logs."""

    def __init__(self, reason: ServerFailure, detail: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.detail = detail[:300]

    @classmethod
    def from_reply(cls, status: int, error: object) -> ServerError:
        """Classify an HTTP error, or an `error` object that came late in a stream."""
        fields = error if isinstance(error, dict) else {"message": error or f"HTTP {status}"}
        kinds = (fields.get("code"), fields.get("type"))
        if "exceed_context_size_error" in kinds or "context_length_exceeded" in kinds:
            reason = ServerFailure.OVERFLOW
        elif "missing" in kinds or (status == 404 and "model" in str(fields.get("message"))):
            reason = ServerFailure.NO_MODEL
        else:
            other = ServerFailure.INTERNAL_ERROR if status >= 500 else ServerFailure.REJECTED
            reason = _BY_STATUS.get(status, other)
        return cls(reason, str(fields.get("message", "")))


_BY_STATUS = {
    **dict.fromkeys((301, 302, 303, 307, 308, 404, 405), ServerFailure.NOT_API),
    401: ServerFailure.INVALID_AUTH,
    403: ServerFailure.INVALID_AUTH,
    408: ServerFailure.TIMEOUT,
    429: ServerFailure.RATE_LIMITED,
    502: ServerFailure.CANNOT_CONNECT,
    503: ServerFailure.LOADING,
    504: ServerFailure.TIMEOUT,
}


@contextmanager
def translate_errors() -> Iterator[None]:
    """Turn failures of the connection, and replies of the wrong shape, into `ServerError`."""
    try:
        with _without_library_errors():
            yield
    except aiohttp.ServerFingerprintMismatch as err:
        raise ServerError(ServerFailure.CERTIFICATE) from err
    except aiohttp.ClientSSLError as err:
        raise ServerError(ServerFailure.TLS) from err
    except aiohttp.ConnectionTimeoutError as err:
        raise ServerError(ServerFailure.CANNOT_CONNECT) from err
    except TimeoutError as err:
        raise ServerError(ServerFailure.TIMEOUT) from err
    except (aiohttp.ClientResponseError, HttpProcessingError) as err:
        raise ServerError(ServerFailure.NOT_API) from err
    except aiohttp.ClientError as err:
        raise ServerError(ServerFailure.CANNOT_CONNECT) from err
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as err:
        raise ServerError(ServerFailure.NOT_API) from err


@contextmanager
def _without_library_errors() -> Iterator[None]:
    """The library's messages quote the server, and so perhaps speech: no traceback may hold one."""
    try:
        yield
    except openai.APIConnectionError as err:
        # Some releases wrap what the transport raised, and some let it through.
        raise err.__cause__ or aiohttp.ClientError() from None
    except openai.APIStatusError as err:
        error = None
        with suppress(ValueError, AttributeError):
            error = err.response.json().get("error")
        raise ServerError.from_reply(err.status_code, error) from None
    except openai.APIError as err:
        raise ServerError.from_reply(500, err.body) from None
