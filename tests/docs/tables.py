"""The manual's tables that restate a game's data, in the words that the screens use for it.

Each follows a line such as `<!-- generated: house cybersteel -->`, which names a function here
and its arguments. After changing the data, write them anew and read the difference:

    python -m tests.docs.tables
"""

import json
import re
from collections import defaultdict
from inspect import get_annotations

from msgspec import inspect

import nightdeck
from nightdeck.content.games import find_game, playable_ids
from nightdeck.content.shipped import shipped
from nightdeck.engine.admitting import importer_of
from nightdeck.engine.catalog import Entry
from nightdeck.engine.schema import shape_of
from nightdeck.games.cybersteel.board.catalog import MOVEMENT, TERRAIN
from nightdeck.names import slug
from nightdeck.pages.inspector import caption, field_of
from tests.docs.pages import DOCS, MANUAL, page

MARKED = re.compile(r"^(<!-- generated: (.*) -->\n)\n?(?:\|.*\n)*", re.M)


def scenarios(game):
    yield "Scenario", "Seats", "What it is"
    for each in shipped(game):
        yield f"*{each.title}*", len(nightdeck.load(each.id).seats), each.summary


def house(game, path="house"):
    shape = shape_of(find_game(game).state)
    for step in path.split("."):
        shape = shape.child(step)
    yield f"Key of `{path}`", "Meaning", "Value", "Default"
    for key, field in shape.fields.items():
        default = getattr(shape.info.cls(), key)
        label = field_of(key, caption(key), field, default).label
        yield f"`{key}`", label, _value(field), f"`{json.dumps(default)}`"


def own(game):
    """Keys that several kinds inherit are listed once, and so is a value that keys share."""
    kinds, groups = defaultdict(list), defaultdict(lambda: defaultdict(list))
    for kind, table in shape_of(find_game(game).own_type).fields.items():
        entry = table.child(0).info.cls
        for key, field in shape_of(entry).fields.items():
            home = next(cls for cls in entry.__mro__ if key in get_annotations(cls))
            if home is not Entry and not field.fixed:
                kinds[home, key].append(kind)
    for (home, key), having in kinds.items():
        field = shape_of(home).fields[key]
        title = field.notes.get("title", key)
        title = "" if slug(title) == slug(key) else f" ({title})"
        groups[_quoted(having)][_value(field, ranges=False)].append(f"`{key}`{title}")
    yield "Kind", "Keys", "Value"
    for having, by_value in groups.items():
        for n, (value, keys) in enumerate(by_value.items()):
            yield "" if n else having, ", ".join(keys), value


def terrain():
    yield "Terrain", "In a file", "Effect", "Cost"
    for each in TERRAIN.values():
        cost = "" if each.solid or not (way := MOVEMENT[each.movement]).cost else way.summary
        yield each.name, f"`{each.symbol}`", each.summary, cost.removesuffix(".")


def templates():
    yield "Game", "Kinds"
    for game in playable_ids():
        yield f"`{game}`", _quoted(sheet.kind for sheet in importer_of(find_game(game)).sheets)


def _value(shape, *, ranges=True):
    match shape.info:
        case _ if "noun" in shape.extra:
            return f"a {shape.extra['noun']}'s id"
        case _ if shape.choices:
            return _quoted(shape.choices)
        case inspect.BoolType():
            return "`true`, `false`"
        case inspect.IntType(ge=low, le=high):
            return f"{low:,} to {high:,}" if ranges else "a whole number"
        case inspect.ListType():
            return f"a list of {_value(shape.child(0))}"
        case inspect.StructType():
            return f"tables of {_quoted(shape.fields)}"
        case inspect.StrType():
            return shape.notes.get("description", "a line")
    raise NotImplementedError(shape.info)


def _quoted(names):
    return ", ".join(f"`{name}`" for name in names)


TABLES = {table.__name__: table for table in (scenarios, house, own, terrain, templates)}


def _written(marked):
    name, *arguments = marked[2].split()
    head, *body = TABLES[name](*arguments)
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (head, *body)]
    lines.insert(1, "|---" * len(head) + "|")
    return "\n".join([marked[1], *lines, ""]).replace("|  |", "| |")


def up_to_date(text):
    return MARKED.sub(_written, text)


if __name__ == "__main__":
    for name in MANUAL:
        (DOCS / name).write_text(up_to_date(page(name)), encoding="utf-8", newline="\n")
