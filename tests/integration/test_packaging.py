"""The files that ship, as Home Assistant's loaders read them."""

import ast
import json
import re
import string

import pytest
from homeassistant.const import Platform
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import icon, selector, service, translation
from homeassistant.loader import async_get_integration
from PIL import Image

from custom_components.neko.agent_tools import PUBLIC_TOOLS
from custom_components.neko.types.results import Status
from devkit.toolchain import ROOT

FOLDER = ROOT / "custom_components/neko"
LANGUAGES = ("en", "ja")
ALWAYS_THERE = {*Platform, "homeassistant", "persistent_notification"}


def texts(language):
    file = FOLDER / "translations" / f"{language}.json"
    return translation.recursive_flatten("", json.loads(file.read_bytes()))


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


def test_both_languages_have_the_same_texts_and_placeholders():
    english, japanese = (
        {key: placeholders(text) for key, text in texts(language).items()} for language in LANGUAGES
    )
    assert english == japanese


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_has_what_hassfest_refuses(language):
    refused = re.compile(r"https?://|<[a-z/].*>|'\{\w+\}'|^\s|\s$|^$")
    assert [key for key, text in texts(language).items() if refused.search(text)] == []


def test_japanese_has_no_space_beside_a_latin_word():
    spaced = re.compile(r"[A-Za-z}] [ぁ-ヿ一-鿿]|[ぁ-ヿ一-鿿] [A-Za-z{]")
    assert [key for key, text in texts("ja").items() if spaced.search(text)] == []


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_action_and_field_is_described_and_has_a_selector(ha, entry, language):
    actions = (await service.async_get_all_descriptions(ha))["neko"]
    icons = (await icon.async_get_icons(ha, "services", ["neko"]))["neko"]
    assert actions.keys() == icons.keys() == {*PUBLIC_TOOLS, "forget", "monologue"}
    wanted = set()
    for name, action in actions.items():
        wanted |= {f"services.{name}.{part}" for part in ("name", "description")}
        for field, details in action["fields"].items():
            wanted |= {f"services.{name}.fields.{field}.{part}" for part in ("name", "description")}
            config = selector.selector(details["selector"]).config
            if key := config.get("translation_key"):
                wanted |= {f"selector.{key}.options.{each}" for each in config["options"]}
        if tool := PUBLIC_TOOLS.get(name):
            assert action["fields"].keys() == set(map(str, tool.schema.schema))
    assert wanted - texts(language).keys() == set()


def test_every_way_that_a_command_fails_has_a_message():
    messages = texts("en")
    for status in Status:
        raises_its_own = status.ok or status is Status.NOT_ALLOWED  # which is `Unauthorized`
        assert raises_its_own or f"exceptions.tool_{status}.message" in messages


async def test_every_entity_has_a_translated_name(ha, engine, entry):
    entities = er.async_entries_for_config_entry(er.async_get(ha), entry.entry_id)
    named = {f"entity.{e.domain}.{e.translation_key}.name" for e in entities if e.translation_key}
    assert named
    assert named - texts("ja").keys() == set()


async def test_the_manifest_names_each_integration_that_is_imported(ha):
    integration = await async_get_integration(ha, "neko")
    declared = {*integration.dependencies, *integration.after_dependencies}
    # Hassfest allows Neko's own platforms, and those that every Home Assistant has.
    declared |= {path.stem for path in FOLDER.glob("*.py")} | ALWAYS_THERE
    assert integration.version
    assert imported_integrations() - declared == set()


def imported_integrations():
    found = set()
    for path in FOLDER.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module:
                names = (f"{node.module}.{each.name}" for each in node.names)
                found.update(re.findall(r"homeassistant\.components\.(\w+)", " ".join(names)))
    return found


@pytest.mark.parametrize(("name", "side"), [("icon.png", 256), ("icon@2x.png", 512)])
def test_the_brand_icon_has_its_size(name, side):
    with Image.open(FOLDER / "brand" / name) as picture:
        assert picture.size == (side, side)
