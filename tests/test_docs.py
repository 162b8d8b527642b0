"""The manual's links lead somewhere, and it leaves out no page and no operation."""

import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each relative link's file, and its anchor or an empty string."""
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def broken_links(page):
    return [
        (target.name, anchor)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_resolve(page):
    assert broken_links(page) == []


def test_a_broken_link_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# `run`, and flock's\n[a](#run-and-flocks) [b](page.md#gone) [c](gone.md) `f[i](x)`\n"
        "[d](https://example.org)\n```sh\n# gone\n```\n"
    )
    assert broken_links(page) == [("page.md", "gone"), ("gone.md", "")]


def test_every_page_can_be_reached_from_the_readme():
    reached = [README]
    for page in reached:
        reached += {target for target, _ in links(page) if target in PAGES} - set(reached)
    assert sorted(reached) == sorted(PAGES)


@pytest.mark.parametrize("name", ["command.md", "conventions.md"])
def test_the_lists_of_operations_are_whole(run, build, name):
    operations = json.loads(run(build / "gftune", "describe", "--json"))["operations"]
    listed = re.findall(r"`([a-z][\w-]*)[` ]", (ROOT / "docs" / name).read_text())
    usable = {each["name"] for each in operations if each["access"] != "timing"}
    assert usable - set(listed) == set()
