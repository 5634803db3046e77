"""The repair that resumes posting to Moltbook."""

from typing import Any

import probatio
from homeassistant.components.repairs import RepairsFlow, RepairsFlowResult
from homeassistant.helpers import issue_registry as ir

from ..const import DOMAIN
from .social import LOADED


class ResumeMoltbookFlow(RepairsFlow):
    """Asks the owner before another challenge is risked."""

    async def async_step_init(self, user_input: Any = None) -> RepairsFlowResult:
        """Start."""
        return await self.async_step_confirm()

    async def async_step_confirm(self, user_input: Any = None) -> RepairsFlowResult:
        """Explain, and resume on a yes."""
        issue = ir.async_get(self.hass).async_get_issue(DOMAIN, self.issue_id)
        if issue is None or issue.data is None:  # the account was removed meanwhile
            return self.async_create_entry(data={})
        if user_input is None:
            return self.async_show_form(
                step_id="confirm",
                data_schema=probatio.Schema({}),
                description_placeholders=issue.translation_placeholders,
            )
        social = self.hass.data[LOADED].get(str(issue.data["entry_id"]))
        if social and not await social.async_resume_moltbook():
            return self.async_abort(reason="near_suspension")
        return self.async_create_entry(data={})
