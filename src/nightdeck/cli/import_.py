import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nightdeck.cli.files import check_output, data_option, write_file
from nightdeck.cli.options import json_option
from nightdeck.cli.output import complain, show, show_json
from nightdeck.errors import BadInput
from nightdeck.names import counted, find, slug

if TYPE_CHECKING:
    from nightdeck.engine.importing import Imported, Question


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--game", metavar="GAME", help="Whose spreadsheet it is, if its columns fit several.")
@click.option(
    "--answer",
    "answers",
    multiple=True,
    metavar="QUESTION=CHOICE",
    help="Answer a question for every record that asks it. Repeat it for several.",
)
@click.option("--out", metavar="FILE", help="Write the records there as TOML.")
@click.option("--keep", is_flag=True, help="Store them in your library, for any table to take.")
@click.option(
    "--table", metavar="TABLE", help="Also add them to this saved table: its id or title."
)
@data_option
@json_option
def import_(
    files: tuple[str, ...],
    game: str | None,
    answers: tuple[str, ...],
    out: str | None,
    keep: bool,
    table: str | None,
    data: Path,
    as_json: bool,
) -> None:
    """Read characters, adversaries and gear from other tools' files.

    Each format is recognised from the content: JSON exports, stat blocks as text, CSV, xlsx and
    Nightdeck's TOML. A FILE of - is standard input. It reports what was read, guessed and
    skipped, and stores nothing unless told where.
    """
    from nightdeck.content.importing import own_files
    from nightdeck.content.importing.reading import named_apart, read

    if out:
        check_output(out, files)
    records = [record for file in files for record in read(*_content(file), game)]
    if keep or table:
        named_apart(records)
    for answer in answers:
        records = _answered(records, answer)
    good = [record for record in records if not record.problem]
    bad = [record for record in records if record.problem]
    if not good:
        more = f" (and {len(bad) - 1:,} more)" * (len(bad) > 1)
        raise BadInput(f"no record could be read. {bad[0].name}: {bad[0].problem}{more}")
    notes = _store(good, data, table) if keep or table else []
    if out:
        write_file(out, own_files.write(good))
        notes.append(f"Wrote {counted(len(good), 'record')} to {out}.")
    if as_json:
        refused = [{"name": record.name, "problem": record.problem} for record in bad]
        show_json({"records": list(map(_as_json, good)), "refused": refused, "notes": notes})
    else:
        for record in good:
            _show(record)
        for note in notes or ["Nothing is stored. Add --keep, --table or --out for that."]:
            show(note)
    for record in bad:
        complain(f"{record.name} was not read: {record.problem}")


def _content(file: str) -> tuple[str, bytes]:
    from nightdeck.content.text import MOST_BYTES, read_bytes

    if file == "-":
        return "standard input", sys.stdin.buffer.read(MOST_BYTES + 1)
    return file, read_bytes(Path(file))


def _answered(records: list["Imported"], answer: str) -> list["Imported"]:
    from nightdeck.content.games import find_game
    from nightdeck.engine.admitting import answered

    typed, equals, label = answer.partition("=")
    if not equals:
        raise BadInput(f"--answer takes QUESTION=CHOICE, not {answer[:60]!r}")
    id = find("question", typed, {each.id for record in records for each in record.asked})

    def with_answer(record: "Imported") -> "Imported":
        for question in record.asked:
            if question.id == id:
                return answered(find_game(record.game), record, id, _choice(question, label))
        return record

    return list(map(with_answer, records))


def _choice(question: "Question", typed: str) -> int:
    """By its label, or by the start of one."""
    labels = [slug(choice.label) for choice in question.choices]
    begun = [label for label in labels if label.startswith(slug(typed))]
    return labels.index(begun[0] if len(begun) == 1 else find("choice", typed, labels))


def _store(records: list["Imported"], data: Path, table: str | None) -> list[str]:
    from nightdeck.content.importing.tables import add_to
    from nightdeck.store import saved
    from nightdeck.store.campaigns import Store
    from nightdeck.store.library import Library

    notes: list[str] = []
    if table:
        with closing(Store(data)) as store:
            campaign = store.open(saved.named(store.saved(), table).id)
            assert campaign
            added, notes = add_to(campaign.table, records)
            store.commit(campaign)
        notes.append(f"Added {counted(len(added), 'record')} to {campaign.table.state.title}.")
    Library(data).keep(records)
    return [*notes, f"Kept {counted(len(records), 'record')} in your library."]


def _as_json(record: "Imported") -> dict[str, object]:
    questions = [
        {
            "id": question.id,
            "text": question.text,
            "choices": [choice.label for choice in question.choices],
            "chosen": question.choices[question.chosen].label,
        }
        for question in record.asked
    ]
    fields = "name", "game", "kind", "totals", "guessed", "skipped", "source", "entry", "own"
    return {field: getattr(record, field) for field in fields} | {"questions": questions}


def _show(record: "Imported") -> None:
    from nightdeck.content.games import find_game
    from nightdeck.engine.admitting import outline_of

    show(f"{record.name}: {record.game} {record.kind}, from {record.source}", bold=True)
    totals = {name: "?" if value is None else value for name, value in record.totals.items()}
    lines = [", ".join(f"{name.replace('_', ' ')} {value}" for name, value in totals.items())]
    outline = outline_of(find_game(record.game), record)
    lines += [f"{title}: {', '.join(items)}" for title, items in outline.items()]
    lines += [f"Guessed: {text}" for text in record.guessed]
    lines += [f"Skipped: {text}" for text in record.skipped]
    for question in record.asked:
        labels = [choice.label for choice in question.choices]
        how = f"--answer {question.id}=CHOICE takes {' | '.join(labels)}"
        lines.append(f"{question.text} Taken as {labels[question.chosen]}; {how}")
    for line in filter(None, lines):
        show(f"  {line}")
    show()
