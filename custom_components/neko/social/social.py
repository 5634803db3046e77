"""Posts to every account that the owner has added, and keeps their repairs true."""

import asyncio
import unicodedata
from dataclasses import replace

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN, REPAIRS_URL
from .accounts import Accounts, Service
from .challenge import Solve
from .errors import PostFailure
from .post_log import PostLog
from .posters import NO_RESUME_AT_FAILURES, BlueskyPoster, MoltbookPoster, Posted, Poster

ISSUE_LOGIN = "social_login"
ISSUE_CHALLENGES = "moltbook_challenges"
# The refusals that a new password does not mend, and the text that says what does.
_REFUSAL_TEXTS: dict[str | None, str] = {
    PostFailure.UNCLAIMED: "social_unclaimed",
    PostFailure.SUSPENDED: "social_suspended",
}
CLOSE_TIMEOUT_S = 5
# By entry id, for the repair's flow.
LOADED: HassKey[dict[str, Social]] = HassKey(f"{DOMAIN}_social")


class Social:
    """Each account takes at most `daily_cap` posts a day."""

    def __init__(
        self, hass: HomeAssistant, entry_id: str, accounts: Accounts, daily_cap: int, solve: Solve
    ) -> None:
        self._hass = hass
        self._entry_id = entry_id
        self._log = PostLog(hass, entry_id)
        self._tasks: set[asyncio.Task[Posted]] = set()
        self._posters: dict[Service, Poster] = {}
        if accounts.bluesky_handle and accounts.bluesky_password:
            self._posters[Service.BLUESKY] = BlueskyPoster(hass, self._log, accounts, daily_cap)
        if accounts.moltbook_key:
            self._posters[Service.MOLTBOOK] = MoltbookPoster(
                hass, self._log, accounts, daily_cap, solve
            )

    @property
    def enabled(self) -> bool:
        """Tell whether there is an account."""
        return bool(self._posters)

    @property
    def obstacles(self) -> dict[Service, PostFailure | None]:
        """Return, for each account, what is known to forbid a post now."""
        return {service: poster.obstacle() for service, poster in self._posters.items()}

    @property
    def can_post(self) -> bool:
        """Tell whether some account could take a post now."""
        return None in self.obstacles.values()

    async def async_load(self) -> None:
        """Read the log, and drop what belonged to a former login. Contacts nothing."""
        await self._log.async_load()
        records = self._log.records
        for service in Service:
            poster = self._posters.get(service)
            credentials = poster.credentials if poster else ""
            if records[service].credentials != credentials:
                record = replace(
                    records[service], credentials=credentials, session=None, refusal=None
                )
                if not poster:  # a new key alone is likely the same account, with the same record
                    record.failed_challenges = record.resumed_at_failures = 0
                records[service] = record
                await self._log.async_save()
        self._hass.data.setdefault(LOADED, {})[self._entry_id] = self
        self._update_issues()

    async def async_close(self) -> None:
        """Give posts on their way a moment to finish, and stop."""
        self._posters = {}
        self._hass.data.get(LOADED, {}).pop(self._entry_id, None)
        if tasks := set(self._tasks):
            await asyncio.wait(tasks, timeout=CLOSE_TIMEOUT_S)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=CLOSE_TIMEOUT_S)
        self._update_issues()

    @staticmethod
    async def async_remove(hass: HomeAssistant, entry_id: str) -> None:
        """Delete what was kept for an entry."""
        await PostLog(hass, entry_id).async_remove()

    async def async_post(self, text: str) -> tuple[Posted, ...]:
        """Post to every account.

        If the caller is cancelled the posts go on, since an unanswered challenge is a failed one.
        """
        text = unicodedata.normalize("NFC", "\n".join(text.splitlines()))
        text = text.encode(errors="ignore").decode().strip()  # a model can write half an emoji
        if not text:
            return tuple(Posted(service, problem=PostFailure.EMPTY) for service in self._posters)
        tasks = {
            service: self._hass.async_create_background_task(
                self._async_post(poster, text), f"{DOMAIN} post to {service}"
            )
            for service, poster in self._posters.items()
        }
        for task in tasks.values():
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        if tasks:
            await asyncio.wait(tasks.values())
        return tuple(
            Posted(service, problem=PostFailure.UNCONFIRMED) if task.cancelled() else task.result()
            for service, task in tasks.items()
        )

    async def async_resume_moltbook(self) -> bool:
        """Allow one more challenge, unless the account is too near its suspension."""
        record = self._log.records[Service.MOLTBOOK]
        if record.failed_challenges >= NO_RESUME_AT_FAILURES:
            return False
        record.resumed_at_failures = record.failed_challenges
        await self._log.async_save()
        self._update_issues()
        return True

    async def _async_post(self, poster: Poster, text: str) -> Posted:
        posted = await poster.async_post(text)
        self._update_issues(poster.service)
        return posted

    @callback
    def _update_issues(self, *only: Service) -> None:
        for service in only or Service:
            poster = self._posters.get(service)
            refusal = poster.record.refusal if poster else None
            details = {"service": service.title()} if refusal else None
            self._set_issue(ISSUE_LOGIN, service, details, _REFUSAL_TEXTS.get(refusal))
            if service is Service.MOLTBOOK:
                details = None
                if isinstance(poster, MoltbookPoster) and poster.stopped:
                    details = {"failures": str(poster.record.failed_challenges)}
                self._set_issue(ISSUE_CHALLENGES, service, details)

    @callback
    def _set_issue(
        self, key: str, service: Service, details: dict[str, str] | None, text: str | None = None
    ) -> None:
        issue_id = f"{key}_{service}_{self._entry_id}"
        if details is None:
            ir.async_delete_issue(self._hass, DOMAIN, issue_id)
            return
        ir.async_create_issue(
            self._hass,
            DOMAIN,
            issue_id,
            data={"entry_id": self._entry_id},
            is_fixable=key == ISSUE_CHALLENGES,
            learn_more_url=REPAIRS_URL,
            severity=ir.IssueSeverity.ERROR,
            translation_key=text or key,
            translation_placeholders=details,
        )
