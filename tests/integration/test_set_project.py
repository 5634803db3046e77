"""`scripts/set-project`, run on a copy of the files that it writes."""

import ast
import configparser
import json
import random
import re
import runpy
import shutil
import subprocess
import sys
import tomllib

import pytest
import yaml
from homeassistant.components.blueprint import BLUEPRINT_SCHEMA
from homeassistant.util.yaml import load_yaml_dict

from devkit.project_address import ProjectError, parse
from devkit.toolchain import ROOT

NEKO = "custom_components/neko"
URL = "https://github.com/tama/neko"
COPIED = (
    *("README*.md", "docs/**/*.md", "repository.yaml", "*/pyproject.toml", "*/systemd/*"),
    *("addon/DOCS.md", "addon/config.yaml", "scripts/set-project", "scripts/devkit/*.py"),
    *(
        f"{NEKO}/{each}"
        for each in ("*.json", "*.yaml", "const.py", "blueprints/*", "frontend/*.js")
    ),
)


@pytest.fixture
def copy(tmp_path):
    for file in (file for pattern in COPIED for file in ROOT.glob(pattern)):
        (tmp_path / file.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, tmp_path / file.relative_to(ROOT))
    return tmp_path


def run(copy, *arguments):
    command = [sys.executable, "-B", copy / "scripts/set-project", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)


def contents(copy):
    return {file: file.read_text() for pattern in COPIED for file in copy.glob(pattern)}


def test_every_file_names_the_project_and_still_loads(copy):
    assert run(copy, f"{URL}.git/", "tama", "@cats/owners").returncode == 0
    manifest = json.loads((copy / NEKO / "manifest.json").read_bytes())
    assert list(manifest) == ["domain", "name", *sorted(list(manifest)[2:])]
    assert (manifest["documentation"], manifest["issue_tracker"]) == (URL, f"{URL}/issues")
    assert manifest["codeowners"] == ["@tama", "@cats/owners"]
    assert (
        load_yaml_dict(copy / NEKO / "quality_scale.yaml")["rules"]["integration-owner"] == "done"
    )
    help_page = runpy.run_path(copy / NEKO / "const.py")["REPAIRS_URL"]
    assert (copy / help_page.removeprefix(f"{URL}/blob/HEAD/")).is_file()
    for file in (copy / NEKO / "blueprints").iterdir():
        assert (
            BLUEPRINT_SCHEMA(load_yaml_dict(file))["blueprint"]["author"] == "@tama, @cats/owners"
        )
    assert f'documentationURL: "{URL}",' in (copy / NEKO / "frontend/main.js").read_text()
    assert yaml.safe_load((copy / "addon/config.yaml").read_bytes())["url"] == URL
    repository = yaml.safe_load((copy / "repository.yaml").read_bytes())
    assert repository == {"name": "Neko", "url": URL, "maintainer": "@tama, @cats/owners"}
    for program in ("addon", "satellite"):
        project = tomllib.loads((copy / program / "pyproject.toml").read_text())["project"]
        assert (project["urls"]["Homepage"], project["maintainers"][0]) == (URL, {"name": "@tama"})
    for file in copy.glob("*/systemd/*"):
        unit = configparser.RawConfigParser(strict=False)
        unit.read(file)
        assert unit["Unit"]["Documentation"] == URL
    assert [file for file, text in contents(copy).items() if "example.org/neko" in text] == []


def test_a_move_leaves_nothing_of_the_old_address(copy):
    page = copy / "docs/new.md"
    page.write_text(f"{URL}.git {URL}-card {URL}へ")
    run(copy, URL, "@tama")
    first = contents(copy)
    assert run(copy, URL, "@tama").stdout == ""
    moved = "https://codeberg.org/mike/cat"
    assert "only from GitHub" in run(copy, moved, "@mike").stderr
    assert page.read_text() == f"{moved}.git {URL}-card {moved}へ"
    old = [file for file, text in contents(copy).items() if re.search("/tama/|@tama", text)]
    assert old == [page]
    run(copy, URL, "@tama")
    assert contents(copy) == first


@pytest.mark.parametrize(
    ("url", "owner", "cause"),
    [
        ("https://github.com/tama", "@tama", "the URL must be like"),
        ("https://tama:secret@github.com/tama/neko", "@tama", "no password"),
        ("https://example.org/tama/neko", "@tama", "placeholder"),
        (URL, "tama@mail.jp", "a code owner must be like"),
        (URL, " ", "give a code owner"),
    ],
)
def test_a_bad_address_changes_nothing(copy, url, owner, cause):
    before, result = contents(copy), run(copy, url, owner)
    assert (result.returncode, contents(copy)) == (1, before)
    assert cause in result.stderr
    assert "secret" not in result.stderr


def test_a_file_that_cannot_be_edited_changes_nothing(copy):
    (copy / NEKO / "const.py").write_text("")
    before = contents(copy)
    assert "const.py: nothing matches" in run(copy, URL, "@tama").stderr
    assert contents(copy) == before


@pytest.mark.parametrize(
    "pasted",
    [
        f" <{URL}/>\n",
        f"{URL}/tree/main/docs?tab=readme#top",
        "git@github.com:tama/neko.git",
        "ssh://git@github.com:22/tama/neko.git",
        "www.GitHub.com/tama/neko",
        "ｈｔｔｐ：／／ｇｉｔｈｕｂ．ｃｏｍ／ｔａｍａ／ｎｅｋｏ　",
    ],
)
def test_a_pasted_address_is_the_clean_one(pasted):
    assert parse(pasted, ["＠tama, https://github.com/tama/"]) == parse(URL, ["tama"])


def test_what_is_accepted_needs_no_quoting():
    chance, accepted = random.Random(16), 0
    for _ in range(3000):
        letters = list(URL)
        for _ in range(chance.randint(1, 3)):
            letters.insert(chance.randint(0, len(letters)), chance.choice("a1./-_:@#?%\\\"' \n猫"))
        try:
            project = parse("".join(letters), ["tama"])
        except ProjectError:
            continue
        accepted += 1
        assert re.fullmatch(r"https://[a-z0-9.:-]+(/[\w.-]+){2,}", project.url, re.ASCII)
        assert parse(project.url, project.owners) == project
    assert accepted > 100


def test_nothing_that_ships_links_to_a_placeholder():
    shipped = [file for pattern in COPIED[2:7] for file in ROOT.glob(pattern)]
    shipped += [
        file for kind in ("json", "yaml", "js") for file in ROOT.glob(f"{NEKO}/**/*.{kind}")
    ]
    assert [file for file in shipped if "//example.org" in file.read_text()] == []


def test_every_repair_has_the_link():
    repairs = {
        (file.name, node.lineno): "learn_more_url" in (each.arg for each in node.keywords)
        for file in (ROOT / NEKO).rglob("*.py")
        if "async_create_issue" in (source := file.read_text())
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("async_create_issue")
    }
    assert repairs
    assert [place for place, has_link in repairs.items() if not has_link] == []
