"""An item as the card and the calendar show it, where its time stands apart."""

from typing import Any

from ...schedule import Item, ItemKind
from ...types.facts import Fact, Value
from ..context import ToolContext
from .describe import deed_fact, places, time_fact, when_fact


def title(context: ToolContext, item: Item) -> Value:
    """Return what it does or says, and else its kind."""
    if item.kind is ItemKind.CALL:
        return Fact("item.deed", deed=deed_fact(context, item.calls))
    return item.text or Fact("item_kind.snooze" if item.snoozed else f"item_kind.{item.kind}")


def card_row(context: ToolContext, item: Item, language: str) -> dict[str, Any]:
    """Return it in words. None of them is 「明日」, which would go stale on the screen."""
    words, at = context.languages.of(language).words, context.schedule.next_time(item)
    rule = time_fact(context, item) if item.repeats else None
    return {
        "id": item.id,
        "kind": item.kind.value,
        "title": words(title(context, item)),
        "next": at and at.isoformat(),
        "rule": words(rule if item.timing else when_fact(context, item)),
        "repeats": item.repeats,
        "place": words(places(context, item.speakers)) if item.speakers else "",
    }
