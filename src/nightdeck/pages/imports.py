"""What the import report and the library need worked out: a page of a long list, and a form."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from nightdeck.engine.importing import Imported
from nightdeck.engine.schema import Shape
from nightdeck.names import slug
from nightdeck.pages.inspector import Field, caption, field_of

PAGE_LENGTH = 20
SHOWINGS = {
    "": "All",
    "problems": "Not read",
    "questions": "With questions",
    "doubts": "With guesses or skips",
}


@dataclass(frozen=True)
class Paging:
    query: Mapping[str, str]
    total: int

    @property
    def last(self) -> int:
        return max(1, -(-self.total // PAGE_LENGTH))

    @property
    def number(self) -> int:
        typed = self.query.get("page", "")[:9]
        return min(max(int(typed), 1), self.last) if typed.isdecimal() else 1

    @property
    def skip(self) -> int:
        return (self.number - 1) * PAGE_LENGTH

    def link(self, **changes: object) -> str:
        query = {**self.query, "open": "", **changes}
        return "?" + urlencode({name: value for name, value in query.items() if value != ""})


def is_shown(record: Imported, showing: str) -> bool:
    match showing:
        case "problems":
            return bool(record.problem)
        case "questions":
            return bool(record.asked)
        case "doubts":
            return bool(record.guessed or record.skipped)
    return True


def matching(records: Iterable[Imported], query: Mapping[str, str]) -> list[int]:
    """The numbers of the records that a report is showing, on all of its pages."""
    words, showing = slug(query.get("q", "")[:100]), query.get("show", "")
    return [
        n
        for n, record in enumerate(records)
        if is_shown(record, showing) and (not words or words in slug(record.name))
    ]


def form_of(correctable: Iterable[tuple[str, str, Shape, Any]]) -> list[Field]:
    """A value that the record does not give has an empty field."""
    fields = []
    for path, name, shape, value in correctable:
        field = field_of(path, name or caption(path.rpartition(".")[2]), shape, value)
        if field.control != "group":
            known = field.choices is None or value in field.choices
            fields.append(replace(field, optional=field.optional or not known))
    return fields


def changes_in(form: Mapping[str, str], fields: Iterable[Field]) -> dict[str, object]:
    """Only what was altered. An emptied field takes its key out."""
    changes: dict[str, object] = {}
    for field in fields:
        typed = form.get(f"set.{field.name}", "").replace("\r\n", "\n").strip()
        if field.control == "flag":
            if bool(typed) != bool(field.value):
                changes[field.name] = bool(typed)
        elif typed != ("" if field.value is None else str(field.value)):
            is_number = field.control == "number" and typed[:9].removeprefix("-").isdecimal()
            changes[field.name] = int(typed[:10]) if is_number else typed or None
    return changes
