"""Lets the test plugin of the oldest Home Assistant work with the newest.

`addopts` in pyproject.toml loads this before every other pytest plugin. The engine's and the
satellite's environments have no such plugin, and there it does nothing.
"""

from importlib import import_module
from importlib.util import find_spec

PLUGIN = "pytest_homeassistant_custom_component"

if find_spec(PLUGIN):
    # Home Assistant puts its own httpx in place of the real one, and refuses to load once a
    # plugin has imported that.
    import_module("homeassistant")
    # The plugin needs these in place before any component is imported.
    for patch in ("patch_json", "patch_recorder", "patch_time"):
        import_module(f"{PLUGIN}.{patch}")
    # It imports this from where Home Assistant 2026.10 has it.
    logger = import_module("homeassistant.components.logger")
    logger._clear_logger_overwrites = logger.helpers._clear_logger_overwrites
