"""Which of Gemma's files are downloaded. They are pinned, having been replaced in place before."""

import asyncio
import logging
from pathlib import Path

from .. import model_download
from ..machine import Machine
from ..status import UnavailableError, describe

_LOGGER = logging.getLogger(__name__)

# Google's own, so that what is tested does not depend on whoever quantised the weights.
TEMPLATE = model_download.HubModel(
    "google/gemma-4-E2B-it", "899537982545a3e55ce64d34462b2efa5af85232", ("chat_template.jinja",)
)
TEMPLATE_TIMEOUT_S = 20


def weights(machine: Machine, listens: bool) -> model_download.HubModel:
    """Return the model and its projector. `listens` is whether it is to transcribe speech."""
    # llama.cpp has no vector code for BF16 on Arm, but advises against any other type for sound.
    precision = "F16" if machine.arm and not listens else "BF16"
    return model_download.HubModel(
        "unsloth/gemma-4-E2B-it-GGUF",
        "0314792d7f1f7e229411f620751375812bb9faf2",
        ("gemma-4-E2B-it-Q4_K_M.gguf", f"mmproj-{precision}.gguf"),
    )


async def fetch_template(models_dir: Path) -> Path | None:
    """Return the chat template, or None if the one inside the model must do for now."""
    try:
        async with asyncio.timeout(TEMPLATE_TIMEOUT_S):
            folder = await model_download.fetch(TEMPLATE, models_dir, lambda _status: None)
    except (UnavailableError, TimeoutError) as err:
        _LOGGER.warning("Using the template inside the model, not Google's: %s", describe(err))
        return None
    return folder / TEMPLATE.patterns[0]
