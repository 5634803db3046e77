import pytest
from homeassistant.helpers import issue_registry as ir

from custom_components.neko.social import Social
from tests.integration.fake_services import FakeMoltbook


@pytest.fixture
def model():
    """Says `says`, or raises it. `asked` holds its prompts."""

    async def solve(prompt):
        solve.asked.append(prompt)
        if isinstance(solve.says, Exception):
            raise solve.says
        return solve.says

    solve.asked, solve.says = [], FakeMoltbook.SOLUTION
    return solve


@pytest.fixture
async def start(hass, model):
    """Starts posting. Each further call is a restart, from what was stored."""
    await hass.config.async_set_time_zone("Asia/Tokyo")
    running = []

    async def start(accounts, cap=10, solve=model):
        if running:
            await running.pop().async_close()
        running.append(social := Social(hass, "entry", accounts, cap, solve))
        await social.async_load()
        return social

    yield start
    if running:
        await running.pop().async_close()


@pytest.fixture
def repairs(hass):
    """Returns the open repairs' placeholders, by translation key."""
    return lambda: {
        issue.translation_key: issue.translation_placeholders
        for (domain, _), issue in ir.async_get(hass).issues.items()
        if domain == "neko"
    }
