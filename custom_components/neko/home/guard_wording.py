"""What Neko says when the guard stops a command."""

from .catalog import Kind
from .commands import Action
from .outcomes import Outcome, Status

STATUSES = (Status.NEEDS_CONSENT, Status.NEEDS_PIN, Status.NO_PIN, Status.FORBIDDEN)
HOW_TO_SET_A_PIN = "Home AssistantのNekoのオプションで、暗証番号を決めてくれ。"


def predicate(outcome: Outcome) -> str:
    """Return what follows the device's name."""
    if outcome.unseen or outcome.device.kind in (Kind.SCENE, Kind.SCRIPT):
        return of_routine(outcome.status, unseen=outcome.unseen)
    verb = "解錠し" if outcome.command.action is Action.UNLOCK else "開け"
    return {
        Status.NEEDS_CONSENT: f"を{verb}てよいのだな？",
        Status.NEEDS_PIN: "を開けるには、暗証番号が要る。何番だ？",
        Status.NO_PIN: f"を声で開けるには、暗証番号が要る。{HOW_TO_SET_A_PIN}",
        Status.FORBIDDEN: "を開けることは、設定で禁じられておる。",
    }[outcome.status]


def of_routine(status: Status, *, unseen: bool) -> str:
    """Return what follows the name of something that leads to an entrance, or may."""
    opens = "は戸を開けるかもしれぬ" if unseen else "は戸を開ける"
    return {
        Status.NEEDS_CONSENT: f"{opens}が、実行してよいのだな？",
        Status.NEEDS_PIN: f"{opens}ゆえ、暗証番号が要る。何番だ？",
        Status.NO_PIN: f"{opens}ゆえ、声では暗証番号が要る。{HOW_TO_SET_A_PIN}",
        Status.FORBIDDEN: f"{opens}ゆえ、実行できぬ。",
    }[status]
