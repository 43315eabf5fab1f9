"""TOML as people write it: a mistake is shown with its line and the likeliest fix."""

import re
import tomllib
from typing import Any

from nightdeck.errors import BadInput

MOST_CHARACTERS = 2_000_000
"""Lower than other files' limit, since tomllib reads as little as a megabyte a second."""
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_EXCESSES = {
    # tomllib's time and memory grow with the square of a key's depth.
    rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{32}}": "a key has too many dotted parts",
    # Python refuses to turn a longer one into text, even for a message.
    r"[0-9](?<!\w.)[0-9a-fA-Fxo_]{3000}": "a number is too long",
}
_FIXES = {
    "Invalid value": 'put text in quotes, as in name = "Juno", and true or false in lower case',
    "Cannot overwrite": "this key is given twice; remove one",
    "Cannot declare": "this table is given twice; one that repeats takes [[double brackets]]",
    "Expected '=' after": "write key = value, with no space in the key, or put # before a title",
    "Illegal character": "close the quotes on the same line, or use triple quotes",
    "Unescaped": "write a backslash as \\\\, or put the text in single quotes",
    "Unclosed array": "put a comma between the items, and ] after the last",
    "Unclosed inline table": "keep { ... } on one line, with commas between its keys",
    "Invalid initial character": "keep { ... } on one line, with no comma after its last key",
    "Unterminated string": "close the quotes",
    "Expected newline": "put one key on a line, and # before a note",
    "Invalid statement": "write key = value, or put # before a note",
}
_LOOKALIKES = {
    "^```": "remove the lines of backticks around it",
    r"^\{": "this looks like JSON, which only importing reads",
    r"[=,\[] *+(?:True|False|TRUE|FALSE)\b": "write true or false in lower case",
    r"[=,\[] *+[\u2010-\u2014]\d": "this minus sign is a dash; type - in its place",
    "[\u201c\u201d\u2018]": "TOML needs straight quotes, and this line has curly ones",
    "[\u200b\ufeff]": "this line has an invisible character; type its spaces again",
}
_RETYPED = re.compile(
    r"""
    (?P<as_typed> \#.*+ | "{3}(?s:\\.|(?!"{3}).)*+(?:"{3,5})? | '{3}(?s:(?!'{3}).)*+(?:'{3,5})?
        | "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*+'? )
    | [\u201c-\u201e] (?P<double>[^\u201c-\u201e"\n]*+) [\u201c\u201d"]
    | \u2018 (?P<single>(?:[^\u2018\u2019'"\n]|\u2019(?=\w))*+) \u2019
    | (?P<dash>[\u2013\u2212](?=\d)) | [\u00a0\u202f]
    """,
    re.VERBOSE,
)
"""Outside strings and comments, where TOML allows none of a word processor's punctuation."""


def check_limits(name: str, text: str, most: int = MOST_CHARACTERS) -> None:
    if len(text) > most:
        raise BadInput(f"{name}: larger than the limit for TOML, {most:,} characters")
    for pattern, problem in _EXCESSES.items():
        if found := re.search(pattern, text):
            line = text.count("\n", 0, found.start()) + 1
            raise BadInput(f"{name}: line {line}: {problem}")


def parse(name: str, text: str, most: int = MOST_CHARACTERS) -> dict[str, Any]:
    if not text.strip():
        raise BadInput(f"{name}: the file is empty")
    needs_retyping = len(text) <= most and not text.isascii()
    straight = _RETYPED.sub(_straightened, text) if needs_retyping else text
    check_limits(name, straight, most)
    try:
        return tomllib.loads(straight)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{name}: {_explained(str(error), text)}") from None
    except RecursionError:
        raise BadInput(f"{name}: brackets are nested too deeply") from None


def _straightened(found: re.Match[str]) -> str:
    if found.lastgroup in ("double", "single"):
        return f'"{found[found.lastgroup]}"'
    return found["as_typed"] or ("-" if found["dash"] else " ")


def _explained(error: str, text: str) -> str:
    problem, _, place = error.rpartition(" (at ")
    lines = text.rstrip().split("\n")
    numbers = re.findall(r"\d+", place)
    line = lines[min(int(numbers[0]), len(lines)) - 1] if numbers else lines[-1]
    fixes = [
        *(fix for pattern, fix in _LOOKALIKES.items() if re.search(pattern, line)),
        *(fix for start, fix in _FIXES.items() if problem.startswith(start)),
    ]
    start = max(0, int(numbers[-1]) - 45) if numbers else 0
    complaint = f"{place.removesuffix(')')}: not valid TOML at {line[start:].strip()[:60]!r}"
    return f"{complaint}; {fixes[0]}" if fixes else f"{complaint}: {problem[:100]}"
