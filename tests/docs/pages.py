"""The manual's pages, and the parts of one that tests look at."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
MANUAL = sorted(path.relative_to(DOCS).as_posix() for path in DOCS.rglob("*.md"))
PAGES = ["../README.md", "../CHANGELOG.md", *MANUAL]
_FENCED = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```", re.M | re.S)


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(text, *languages):
    """Each fenced block, with the file name that follows its language, if any."""
    return [(file, code) for language, file, code in _FENCED.findall(text) if language in languages]


def languages(text):
    return {language for language, _, _ in _FENCED.findall(text)}


def pages_with(language):
    return [name for name in PAGES if language in languages(page(name))]


def sections(name):
    """The text under each heading. What comes before the second is under ""."""
    parts = re.split(r"^##+ (.*)\n", page(name), flags=re.M)
    return dict(zip(["", *parts[1::2]], parts[::2], strict=True))


def spans(text):
    """What is quoted as code outside the fenced blocks."""
    quoted = re.findall("`([^`]+)`", _FENCED.sub("", text))
    return [" ".join(code.replace(r"\|", "|").split()) for code in quoted]


def rows(name, heading):
    """The cells of each row of the table whose headings start like this."""
    table = re.search(rf"^\| {re.escape(heading)} \|.*\n.*\n((?:\|.*\n)+)", page(name), re.M)[1]
    return [
        [cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in table.splitlines()
    ]
