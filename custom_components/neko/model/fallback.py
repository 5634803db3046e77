"""Decides which model answers, and falls back from one to the other."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from homeassistant.core import callback

from ..language.backstop import Backstop
from ..language.reply import Ending, Path
from ..memory import KeptFact
from ..server.coordinator import ServerCoordinator
from ..states import is_usable
from ..tools import Executor
from ..types.calls import Consent
from ..types.facts import Fact
from . import prompt
from .backends import AgentBackend, Backend, ServerBackend, is_fit_agent
from .constraint import Constraint
from .functions import FUNCTIONS, Function, async_with_extras
from .history import History
from .posts import PostWriter
from .prompt_cache import PromptCache
from .question import Question
from .tool_calls import ToolCalls
from .tool_loop import TIMED_OUT, Brief, ToolLoop

TURN_TIMEOUT_S = 85
# A Pi reads a cold prompt in about half a minute.
FIRST_TOKEN_WARM_S = 30
FIRST_TOKEN_COLD_S = 55
DEEP_FIRST_TOKEN_S = 40  # while somebody waits
LATE_TIMEOUT_S = 300
DEEP_REST_S = 60


class Models:
    """The local model and, if one is set, the deep brain."""

    def __init__(
        self, executor: Executor, coordinator: ServerCoordinator, character: str, posts: PostWriter
    ) -> None:
        self._executor = executor
        self._hass, self._home = executor.context.hass, executor.context.home
        self._options = options = executor.context.options
        self._coordinator = coordinator
        self._character = character
        self._posts = posts
        self._cache = PromptCache(coordinator)
        self._constraint = Constraint()
        self._cache_used = False
        self._server_run: tuple[str | None] | None = None
        self._at_home: bool | None = None
        self._deep_failed_at: float | None = None
        self.deep = options.deep_route or options.deep_agent

    @property
    def deep_is_up(self) -> bool:
        """Whether the deep brain is there, and has not just failed."""
        failed_at = self._deep_failed_at
        if not self.deep or (failed_at and time.monotonic() - failed_at < DEEP_REST_S):
            return False
        if self._options.deep_route:
            return self._coordinator.offers(self.deep)
        return is_usable(self._hass, self.deep) and is_fit_agent(self._hass, self.deep)

    async def async_answer(self, question: Question) -> None:
        """Answer now, or end the reply as handed over."""
        reply, named, second = question.reply, question.backend, self.deep_is_up
        trouble, deep = None, bool(self.deep and named is Path.DEEP)
        if second and not named and question.parse.wants_thought:
            reply.ending = Ending.HANDED_OVER
        elif not deep:
            trouble = await self._async_local(
                question, hurried=second, partner=second and not named
            )
        if reply.ending is Ending.HANDED_OVER and question.waits:
            reply.ending, deep = Ending.ANSWERED, True
        if deep or (trouble and second):
            if not await self._async_deep(question):
                return
            if trouble in (None, TIMED_OUT):  # a local model that was only slow gets its full time
                trouble = await self._async_local(question)
        if trouble:
            reply.fail(trouble)

    async def async_answer_late(self, question: Question) -> Fact:
        """Answer a question that was handed over. Return what leads into the answer."""
        if not await self._async_deep(question, late=True):
            return Fact("late.answer")
        failed = await self._async_local(question, late=True)
        return Fact("late.gave_up" if failed else "late.shallow")

    async def _async_local(
        self,
        question: Question,
        *,
        hurried: bool = False,
        partner: bool = False,
        late: bool = False,
    ) -> Fact | None:
        prefix = await self._async_local_prefix(question.profile)

        def first_token_s(request: dict[str, Any]) -> float:
            if hurried:
                patience = self._options.first_token_seconds
                return min(patience + self._cache.reading_time_s(request), FIRST_TOKEN_COLD_S)
            if late:
                return LATE_TIMEOUT_S
            return FIRST_TOKEN_WARM_S if self._cache.is_warm(prefix) else FIRST_TOKEN_COLD_S

        self._cache_used = True
        alone = self.deep and not partner
        brief = Brief(
            ServerBackend(self._coordinator, side=late),
            prefix,
            question.history,
            f"{question.said}\n{prompt.ON_YOUR_OWN}" if alone else question.said,
            first_token_s,
            LATE_TIMEOUT_S if late else TURN_TIMEOUT_S,
            prompt.MAX_REPLY_TOKENS,
            has_partner=bool(self.deep),
            may_hand_over=partner,
            constraint=self._constraint,
        )
        return await self._async_run(question, brief, Path.LOCAL)

    async def _async_deep(self, question: Question, *, late: bool = False) -> Fact | None:
        backend: Backend = ServerBackend(self._coordinator, self.deep, side=True)
        if not self._options.deep_route:
            backend = AgentBackend(self._hass, str(self.deep), question.caller)
        catalog = await self._home.async_catalog()
        system = prompt.system_text(self._character, catalog, prompt.LATE_RULE if late else "")
        # The local model's hand-overs are no example for this one.
        talk = [each for each in question.history.exchanges if each.reply != prompt.HAND_OVER]
        brief = Brief(
            backend,
            prompt.Prefix(system, await self._async_with_extras()),
            replace(question.history, exchanges=talk),
            question.said_in_full or question.said,
            lambda _: LATE_TIMEOUT_S if late else DEEP_FIRST_TOKEN_S,
            LATE_TIMEOUT_S if late else TURN_TIMEOUT_S,
            prompt.MAX_DEEP_TOKENS,
        )
        trouble = await self._async_run(question, brief, Path.DEEP)
        self._deep_failed_at = time.monotonic() if trouble else None
        return trouble

    async def _async_run(self, question: Question, brief: Brief, path: Path) -> Fact | None:
        question.reply.path = path
        claims = Backstop(
            await self._home.async_catalog(), question.parse.text, question.parse.to_the_home
        )
        claims.remind((*question.notes, *question.profile))
        if Consent.TO_CONTROL not in question.parse.consent:  # 「さっき何をした？」
            words = question.reply.language.words
            claims.recall(words(deed.label) for deed in question.caller.deeds)
        calls = ToolCalls(self._executor, brief.prefix.functions, question, claims, self._posts)
        return await ToolLoop(question, calls, brief).async_run()

    async def _async_local_prefix(self, profile: tuple[str, ...]) -> prompt.Prefix:
        rule = prompt.HAND_OVER_RULE if self.deep else ""
        system = prompt.system_text(self._character, await self._home.async_catalog(), rule)
        functions = await self._async_with_extras() if self._options.extras_local else FUNCTIONS
        return prompt.Prefix(system, functions, profile)

    async def _async_with_extras(self) -> Mapping[str, Function]:
        options = self._options
        return await async_with_extras(self._hass, options.extra_apis, options.extra_scripts)

    async def async_profile(self) -> list[KeptFact]:
        """Return the facts of the local prefix. A model outside the house gets none unasked."""
        profile = self._executor.context.memory.profile
        if profile.shown and self._at_home is None:
            self._at_home = await self._coordinator.async_is_local()
        return profile.shown if self._at_home else []

    async def async_warm(self, history: History) -> None:
        """Have the server read the start of the next prompt."""
        if self._server_run:
            self._at_home = None  # a name may have come to mean another address
            profile = tuple(each.line for each in await self.async_profile())
            prefix = await self._async_local_prefix(profile)
            await self._cache.async_warm(prefix, history, again=self._cache_used)
            self._cache_used = False

    @callback
    def async_server_restarted(self) -> bool:
        """Return whether the server has come, gone or lost its cache since this was last asked."""
        status = self._coordinator.data if self._coordinator.last_update_success else None
        up = status and self._coordinator.offers(self._coordinator.model)
        run = (status.chat.instance,) if status and up else None
        if run == self._server_run:
            return False
        self._server_run, self._at_home = run, None
        self._cache.go_cold()
        return True
