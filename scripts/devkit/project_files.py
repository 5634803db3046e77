"""Every place that names the project's URL or its owners."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from .project_address import Project, ProjectError

MANIFEST = "custom_components/neko/manifest.json"
LINE_LENGTH = 100
Edit = Callable[[str], str]


def write(root: Path, project: Project) -> list[Path]:
    """Return the files that changed. None does unless all can."""
    before: dict[Path, str] = {}
    after: dict[Path, str] = {}
    path = root / MANIFEST
    try:
        previous = json.loads(path.read_bytes()).get("documentation", project.url)
        for pattern, edit in _edits(project, previous):
            if not (paths := sorted(root.glob(pattern))):
                raise ProjectError(f"there is no {pattern}")
            for path in paths:
                before[path] = path.read_text("utf-8")
                after[path] = edit(after.get(path, before[path]))
    except (OSError, ValueError) as err:
        raise ProjectError(f"{path.relative_to(root)}: {err}") from err
    changed = [path for path in after if after[path] != before[path]]
    for path in changed:
        if not os.access(path, os.W_OK):
            raise ProjectError(f"{path.relative_to(root)} cannot be written")
    for path in changed:
        path.write_text(after[path], "utf-8")
    return changed


def _edits(project: Project, previous: str) -> Iterator[tuple[str, Edit]]:
    url, owners = project.url, ", ".join(project.owners)
    for pages in ("README*.md", "docs/**/*.md"):
        yield pages, partial(_moved, previous, url)
    # The add-on's page is shown in Home Assistant, where a relative link leads nowhere.
    yield "addon/DOCS.md", partial(_linked, project)
    yield "addon/config.yaml", _line("description:", "url:", f"url: {url}")
    yield "repository.yaml", _line("name:", "url:", f"url: {url}")
    yield "repository.yaml", _line("url:", "maintainer:", f'maintainer: "{owners}"')

    maintainers = ", ".join(f'{{ name = "{each}" }}' for each in project.owners)
    urls = f'urls = {{ Homepage = "{url}", Issues = "{url}/issues" }}'
    for program in ("addon", "satellite"):
        file = f"{program}/pyproject.toml"
        yield file, _line("description =", "maintainers =", f"maintainers = [{maintainers}]")
        yield file, _line("maintainers =", "urls =", urls)
    for units in ("deploy/systemd/*", "satellite/systemd/*"):
        yield units, _line("Description=", "Documentation=", f"Documentation={url}")

    folder = "custom_components/neko"
    # Not `source_url`: importing one again would pass for the owner's edit, and end its updates.
    blueprints = f"{folder}/blueprints/*.yaml"
    yield blueprints, _line("  name:", "  author:", f'  author: "{owners}"')
    card = f'  documentationURL: "{url}",'
    yield f"{folder}/frontend/main.js", _line("  preview:", "  documentationURL:", card)
    repairs = _assignment("REPAIRS_URL", project.page("docs/troubleshooting.md"))
    yield f"{folder}/const.py", partial(_replaced, r"^REPAIRS_URL = (\(\n.*\n\)|.*)", repairs)
    owned = partial(_replaced, r"^  integration-owner:.*(\n    .*)*", "  integration-owner: done")
    yield f"{folder}/quality_scale.yaml", owned
    # Last, since it holds the previous URL. The forms' and actions' help links come from it.
    yield MANIFEST, partial(_manifest, project)


def _replaced(pattern: str, new: str, text: str) -> str:
    text, found = re.subn(pattern, new, text, count=1, flags=re.MULTILINE)
    if not found:
        raise ValueError(f"nothing matches {pattern}")
    return text


def _line(after: str, start: str, line: str) -> Edit:
    """Put `line` below the one that begins with `after`, in place of one with this `start`."""

    def edit(text: str) -> str:
        text = re.sub(rf"(?m)^{start}.*\n", "", text, count=1)
        return _replaced(rf"^{after}.*", rf"\g<0>\n{line}", text)

    return edit


def _assignment(name: str, text: str) -> str:
    """Lay it out as ruff does, so that the linter still passes."""
    line, indented = f'{name} = "{text}"', f'    "{text}"'
    return f"{name} = (\n{indented}\n)" if len(indented) <= LINE_LENGTH < len(line) else line


def _moved(old: str, url: str, text: str) -> str:
    # Another repository's name may begin with this one's.
    return re.sub(rf"(?a){re.escape(old)}(?=\.git\b|(?!\.?[\w-]))", url, text)


def _linked(project: Project, text: str) -> str:
    page = r"\[?`(docs/[\w./-]+\.md)`(?:\]\([^)]*\))?"
    return re.sub(page, lambda match: f"[`{match[1]}`]({project.page(match[1])})", text)


def _manifest(project: Project, text: str) -> str:
    manifest = json.loads(text) | {
        "codeowners": project.owners,
        "documentation": project.url,
        "issue_tracker": f"{project.url}/issues",
    }
    # hassfest wants these two first, and the rest in order.
    keys = ("domain", "name", *sorted(manifest))
    return json.dumps({key: manifest[key] for key in keys}, indent=2) + "\n"
