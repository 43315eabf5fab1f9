"""A campaign as one file: a zip archive, which is written and read a piece at a time."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import IO, Annotated
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from msgspec import DecodeError, Meta, Struct, json

from nightdeck.content.games import find_game
from nightdeck.engine.game import Game
from nightdeck.engine.log import Logged
from nightdeck.engine.present import UNDO_DEPTH
from nightdeck.engine.state import Record, S
from nightdeck.engine.tape import Done, Save
from nightdeck.errors import BadInput
from nightdeck.names import slug
from nightdeck.store.campaigns import MOST_ATTACHED_BYTES, MOST_LINES
from nightdeck.store.database import MIGRATIONS
from nightdeck.store.saved import Attachment, Contents

MOST_BYTES = 500_000_000
MOST_UNPACKED_BYTES = 2_000_000_000
_MOST_PART_BYTES = 64_000_000
_MOST_LINE_BYTES = 4_000_000
_CAMPAIGN, _LOG = "campaign.json", "log.jsonl"


class _AnyFormat(Struct):
    format: int


class _Campaign(Record):
    format: int
    game: str
    save: Save
    steps: Annotated[int, Meta(ge=0, le=UNDO_DEPTH)]
    files: dict[str, Annotated[str, Meta(pattern=r"\A[\w.+-]+/[\w.+-]+\Z", max_length=100)]]
    """The media type of each attachment, by its id. They are packed in this order."""


def file_name(title: str) -> str:
    return f"{slug(title) or 'campaign'}.nightdeck"


def write(contents: Contents, file: IO[bytes]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        steps, files = 0, dict[str, str]()
        for done in contents.history:
            archive.writestr(f"undo/{steps}.json", json.encode(done))
            steps += 1
        for id, attachment in contents.attachments:
            archive.writestr(f"files/{len(files)}", attachment.data)
            files[id] = attachment.media_type
        with archive.open(_LOG, "w") as log:
            entries = iter(contents.log)
            while some := list(islice(entries, 1000)):
                log.write(json.Encoder().encode_lines(some))
        campaign = _Campaign(len(MIGRATIONS), contents.game.id, contents.save, steps, files)
        archive.writestr(_CAMPAIGN, json.encode(campaign))


@contextmanager
def read(file: IO[bytes], name: str) -> Iterator[Contents]:
    """What is in an export. Its later parts are checked as the block reads them."""
    if file.seek(0, 2) > MOST_BYTES:
        raise BadInput(f"{name} is too large. An export is {MOST_BYTES // 10**6} MB at most.")
    try:
        archive = ZipFile(file)
        archive.getinfo(_CAMPAIGN)
    except (BadZipFile, KeyError, ValueError, NotImplementedError, OSError):
        file.seek(0)
        cut_short = file.read(40).startswith(b"PK")
        hint = ", or only part of one: copy or download it again" * cut_short
        raise BadInput(f"{name} is not an exported campaign{hint}.") from None
    with archive, _sound(name):
        yield _contents(archive, name)


@contextmanager
def _sound(name: str) -> Iterator[None]:
    try:
        yield
    except (
        *(BadZipFile, zlib.error, EOFError, KeyError, OSError, NotImplementedError),
        *(DecodeError, UnicodeError, RecursionError, OverflowError),
    ) as error:
        raise BadInput(f"{name} is damaged, so nothing was restored ({error}).") from None


def _contents(archive: ZipFile, name: str) -> Contents:
    parts = archive.infolist()
    if not all(map(_is_plain, parts)):
        raise BadZipFile("it was packed again in a way that Nightdeck does not read")
    text = _part(archive, _CAMPAIGN)
    if json.decode(text, type=_AnyFormat).format > len(MIGRATIONS):
        raise BadInput(f"{name} was exported by a newer Nightdeck. Upgrade to restore it.")
    campaign = json.decode(text, type=_Campaign)
    files = [archive.getinfo(f"files/{n}") for n in range(len(campaign.files))]
    if (
        sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES
        or sum(part.file_size for part in files) > MOST_ATTACHED_BYTES
    ):
        raise BadInput(f"{name} unpacks to more than a table can hold.")
    game = find_game(campaign.game)
    game.decode(campaign.save.snapshot)
    attachments = (
        (id, Attachment(media_type, _part(archive, part.filename, MOST_ATTACHED_BYTES)))
        for (id, media_type), part in zip(campaign.files.items(), files, strict=True)
    )
    history = (_done(archive, n, game) for n in range(campaign.steps))
    return Contents(game, campaign.save, history, _log(archive), attachments)


def _is_plain(part: ZipInfo) -> bool:
    encrypted = part.flag_bits & 1
    return not encrypted and part.compress_type in (ZIP_STORED, ZIP_DEFLATED)


def _part(archive: ZipFile, name: str, most_bytes: int = _MOST_PART_BYTES) -> bytes:
    if (size := archive.getinfo(name).file_size) > most_bytes:
        raise BadZipFile(f"{name} is too large")
    with archive.open(name) as part:
        return part.read(size + 1)  # Given no size, it would unpack all that is really there.


def _done(archive: ZipFile, n: int, game: Game[S]) -> Done:
    done = json.decode(_part(archive, f"undo/{n}.json"), type=Done)
    game.decode(done.before)
    return done


def _log(archive: ZipFile) -> Iterator[Logged]:
    decoder = json.Decoder(Logged)
    with archive.open(_LOG) as log:
        lines = iter(partial(log.readline, _MOST_LINE_BYTES), b"")
        yield from map(decoder.decode, islice(lines, MOST_LINES))
        if next(lines, None):
            raise BadZipFile(f"its log has more than {MOST_LINES:,} lines")
