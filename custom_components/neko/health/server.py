"""The troubles of the engine, or of whichever server has the model."""

from collections.abc import Mapping
from datetime import timedelta

from yarl import URL

from ..server.coordinator import ServerCoordinator
from ..server.errors import ServerFailure
from ..server.status import ServerPart, ServerStatus
from .troubles import AT_ONCE, GRACE, Findings, Loss, Trouble, TroubleKind

# Of a download that stands still, or a model that never finishes loading.
START_GRACE = timedelta(minutes=15)
MAX_MODELS_NAMED = 8
_BY_PART = {
    "stt": (TroubleKind.SERVER_STT_DOWN, Loss.HEARING),
    "tts": (TroubleKind.SERVER_TTS_DOWN, Loss.SPEAKING),
    "chat": (TroubleKind.MODEL_MISSING, Loss.THINKING),
}
_OF_THE_MODEL = {TroubleKind.MODEL_MISSING, TroubleKind.MODEL_UNKNOWN, TroubleKind.MODEL_FAILING}

# By `stt`, `tts` and `chat`: the satellites that depend on it. One that nothing uses has no key.
type Users = Mapping[str, list[str]]


def find_server_troubles(findings: Findings, coordinator: ServerCoordinator, users: Users) -> None:
    """Add them."""
    url = {"url": str(URL(coordinator.server.url).origin())}
    status = coordinator.data if coordinator.last_update_success else None

    def add(
        cause: TroubleKind,
        parts: list[str],
        grace: timedelta | None,
        subject: str = "",
        **more: str,
    ) -> None:
        losses = [(_BY_PART[part][1], users[part]) for part in parts]
        screens = {each: loss for loss, satellites in reversed(losses) for each in satellites}
        findings.troubles.append(Trouble(cause, losses[0][0], subject, url | more, grace, screens))

    used = [part for part in _BY_PART if part in users]
    if status is None:
        findings.undecided |= {
            *_OF_THE_MODEL,
            TroubleKind.SERVER_STT_DOWN,
            TroubleKind.SERVER_TTS_DOWN,
        }
        findings.undecided |= {TroubleKind.ENGINE_STARTING, TroubleKind.FALLBACK_VOICE}
        failure = getattr(coordinator.last_exception, "translation_key", None)
        if failure == ServerFailure.INVALID_AUTH:
            add(TroubleKind.KEY_REFUSED, used, None)
        elif failure == ServerFailure.CERTIFICATE:
            add(TroubleKind.CERTIFICATE_CHANGED, used, AT_ONCE)
        else:
            add(TroubleKind.ENGINE_UNREACHABLE, used, GRACE)
        return

    if status.tts and status.tts.fallback:
        findings.troubles.append(Trouble(TroubleKind.FALLBACK_VOICE))
    parts = {"stt": status.stt, "tts": status.tts, "chat": _model_part(status, coordinator.model)}
    starting = {}
    for name in used:
        if (part := parts[name]) is None or part.ready:
            continue
        cause = _BY_PART[name][0]
        if part.expected:  # a part that crashes is started again, which is no evidence yet
            findings.undecided |= _OF_THE_MODEL if name == "chat" else {cause}
            starting[name] = part.percent
        elif name != "chat" or part.failure is None:
            add(cause, [name], GRACE)
        elif part.failure is ServerFailure.NO_MODEL:
            models = ", ".join(map(_code, status.models[:MAX_MODELS_NAMED])) or "-"
            add(
                TroubleKind.MODEL_UNKNOWN,
                [name],
                AT_ONCE,
                model=_code(coordinator.model),
                models=models,
            )
        else:
            add(TroubleKind.MODEL_FAILING, [name], GRACE)
    if starting:
        # With its progress as its subject, the wait begins again whenever a download moves.
        progress = "-".join(f"{each:.0f}" for each in starting.values() if each is not None)
        add(TroubleKind.ENGINE_STARTING, list(starting), START_GRACE, progress)


def _model_part(status: ServerStatus, model: str) -> ServerPart:
    if model == status.refused_model:
        return ServerPart(ready=False, failure=ServerFailure.NO_MODEL)
    return status.chat if status.chat.failure else status.routes.get(model, status.chat)


def _code(name: str) -> str:
    """A repair is Markdown, and a server chooses its models' names."""
    return f"`{' '.join(name.replace('`', ' ').split())[:100]}`"
