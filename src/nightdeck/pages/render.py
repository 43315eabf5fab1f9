"""Templates, and the few helpers that they may call."""

import time
from collections.abc import Callable, Iterable, MutableMapping
from contextlib import suppress
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any
from urllib.parse import quote_plus

from jinja2 import (
    BaseLoader,
    BytecodeCache,
    ChoiceLoader,
    Environment,
    FileSystemBytecodeCache,
    PackageLoader,
    PrefixLoader,
    StrictUndefined,
)
from jinja2.bccache import Bucket
from jinja2.runtime import Context
from markupsafe import Markup
from msgspec import json

from nightdeck.dice.notation.dialects import DIALECTS
from nightdeck.engine.events import Tick, Whisper
from nightdeck.engine.game import Game
from nightdeck.engine.recent import Recent
from nightdeck.names import listed, percent
from nightdeck.pages.drawing import draw
from nightdeck.pages.inspector import caption, inputs_of
from nightdeck.pages.palette import standing_alone

_MEMO, _LARGE_MEMO = Recent(8192), Recent(256)
"""Macros' HTML for a hundred tables: their cards and lines, and their whole maps."""


def render(template: str, game: Game[Any] | None = None, /, **values: object) -> str:
    environment = _environment(game)
    return environment.get_template(template).render(values, game=game)


def _templates(game: Game[Any]) -> Traversable:
    return files(game.package) / "templates"


def bundle(game: Game[Any], suffix: str) -> str:
    """All of a game's own styles, or all of its scripts."""
    templates = sorted(_templates(game).iterdir(), key=str) if _templates(game).is_dir() else []
    parts = (file for file in templates if file.name.endswith(suffix))
    return "\n".join(part.read_text(encoding="utf-8") for part in parts)


def static_text(name: str) -> str:
    """A file that pages link to, for a page that has to stand alone."""
    return (files("nightdeck") / "web" / "static" / name).read_text(encoding="utf-8")


class _CompiledTemplates(BytecodeCache):
    """Kept in the temporary folder. On a full disk there is none, and pages are still drawn."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            FileSystemBytecodeCache().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            FileSystemBytecodeCache().dump_bytecode(bucket)


class _Context(Context):
    def call(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Jinja's own spends a tenth of a screen asking who wants the context. Nobody does."""
        kwargs.pop("_loop_vars", None)
        kwargs.pop("_block_vars", None)
        return function(*args, **kwargs)


class _Environment(Environment):
    context_class = _Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Ours never change. Jinja's ChainMap of them is searched key by key at every import."""
        return {**self.globals, **(d or {})}


@cache
def _environment(game: Game[Any] | None) -> Environment:
    loaders: list[BaseLoader] = [PackageLoader("nightdeck.pages")]
    if game:
        plain = PackageLoader("nightdeck.pages", "templates/plain")
        own = [PackageLoader(game.package)] if _templates(game).is_dir() else []
        loaders.append(PrefixLoader({"game": ChoiceLoader([*own, plain])}))
    environment = _Environment(
        loader=ChoiceLoader(loaders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
        bytecode_cache=_CompiledTemplates(),
    )
    environment.globals.update(command=command, dialects=DIALECTS, inputs_of=inputs_of)
    environment.globals.update(memo=_MEMO, memo_large=_LARGE_MEMO, memo_each=_memo_each)
    environment.globals.update(has_script=bool(game and bundle(game, ".js")))
    environment.globals.update(draw=draw, article_named=game and game.index.named)
    environment.filters.update(percent=percent, qr=qr, ago=ago, listed=listed, caption=caption)
    environment.filters.update(quoted=quote_plus, standing_alone=standing_alone)
    environment.tests.update(whisper=lambda line: isinstance(line.mark, Whisper))
    environment.tests.update(tick=lambda line: isinstance(line.mark, Tick))
    return environment


def _memo_each(macro: Callable[[Any], Markup], items: Iterable[object]) -> Markup:
    """A template's own loop would cost more than the remembered lines do."""
    return Markup("".join([_MEMO(macro, item) for item in items]))


def command(do: str, /, **fields: object) -> str:
    """What a button sends, for its `data-send` attribute."""
    return json.encode({"do": do, **fields}).decode()


def qr(url: str) -> Markup:
    import segno

    return Markup(segno.make_qr(url).svg_inline(omitsize=True, light="#fff", border=3))


def ago(moment: float) -> str:
    minutes = int(time.time() - moment) // 60
    if minutes >= 24 * 60:
        return time.strftime("%d %B %Y", time.localtime(moment))
    if minutes >= 60:
        return f"{minutes // 60} h ago"
    return f"{minutes} min ago" if minutes else "just now"
