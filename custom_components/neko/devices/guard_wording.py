"""What Neko says when the guard stops a command."""

from ..types.catalog import Kind
from ..types.commands import Action
from ..types.outcomes import Outcome, Status

STATUSES = (Status.NEEDS_CONSENT, Status.NEEDS_PIN, Status.NO_PIN, Status.FORBIDDEN)
HOW_TO_SET_A_PIN = "Home AssistantのNekoのオプションで、暗証番号を決めてくれ。"
_MAY_OPEN = "は戸を開けるかもしれぬ"


def predicate(outcome: Outcome) -> str:
    """Return what follows the device's name."""
    if outcome.device.kind in (Kind.SCENE, Kind.SCRIPT):
        return of_routine(outcome.status, unseen=outcome.unseen)
    if outcome.unseen:
        return _warning(outcome.status, _MAY_OPEN, "操作")
    if outcome.command.action not in (Action.UNLOCK, Action.OPEN, Action.CURTAIN):
        # It may have been told to lock, and nothing says which way round a switch is.
        return _warning(outcome.status, "は戸を開けることがある", "操作")
    verb = "解錠し" if outcome.command.action is Action.UNLOCK else "開け"
    return {
        Status.NEEDS_CONSENT: f"を{verb}てよいのだな？",
        Status.NEEDS_PIN: "を開けるには、暗証番号が要る。何番だ？",
        Status.NO_PIN: f"を声で開けるには、暗証番号が要る。{HOW_TO_SET_A_PIN}",
        Status.FORBIDDEN: "を開けることは、設定で禁じられておる。",
    }[outcome.status]


def of_routine(status: Status, *, unseen: bool) -> str:
    """Return what follows the name of something that leads to an entrance, or may."""
    return _warning(status, _MAY_OPEN if unseen else "は戸を開ける", "実行")


def _warning(status: Status, opens: str, deed: str) -> str:
    return {
        Status.NEEDS_CONSENT: f"{opens}が、{deed}してよいのだな？",
        Status.NEEDS_PIN: f"{opens}ゆえ、暗証番号が要る。何番だ？",
        Status.NO_PIN: f"{opens}ゆえ、声では暗証番号が要る。{HOW_TO_SET_A_PIN}",
        Status.FORBIDDEN: f"{opens}ゆえ、{deed}できぬ。",
    }[status]
