"""Reads a line as `[force] [WHO] VERB ...`, where a verb is a command or an action."""

from collections.abc import Collection
from dataclasses import dataclass

from nightdeck.cli.terminal.words import first_word, leading
from nightdeck.errors import BadInput
from nightdeck.names import unknown


@dataclass(frozen=True)
class Order:
    """A line, with its actor and verb picked out."""

    who: str | None
    verb: str
    rest: str
    forced: bool


def read_order(line: str, actors: Collection[str], verbs: Collection[str]) -> Order:
    forced = False
    who, rest = leading(line, actors)
    if who is None:
        force, line = leading(line, ["force"])
        forced = force is not None
        who, rest = leading(line, actors)
    verb, rest = leading(rest, verbs)
    if verb is None and who is not None and leading(line, verbs)[0]:
        # A character may share a name with a command.
        who, (verb, rest) = None, leading(line, verbs)
    if verb is not None:
        return Order(who, verb, rest, forced)
    word = first_word(rest)[0]
    if not word:
        raise BadInput(f"say what to do; 'actions {who or 'WHO'}' lists what is possible")
    if who is not None:
        raise BadInput(unknown("action", word, verbs))
    raise BadInput(unknown("character or command", word, [*actors, *verbs]))
