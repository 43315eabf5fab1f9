"""Where the dialects differ. Each is read into the same tree."""

import re
from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct


class Dialect(Struct, frozen=True, kw_only=True, dict=True):
    """A way to read notation. Each says where it differs from our own."""

    name: str
    words: Mapping[str, str]
    """What each modifier means. The empty word is a comparison straight after the dice."""
    operators: Mapping[str, str]
    functions: tuple[str, ...] = ("floor", "ceil", "round", "abs", "trunc", "rem")
    group_brackets: str = "{("
    comment_mark: str = "#"
    trailing_words_are_a_comment: bool = False
    any_case: bool = True
    has_computed_dice: bool = True
    has_fate_dice: bool = True
    has_variables: bool = True
    has_extensions: bool = True
    """Savage Worlds shorthand, the tens die, "|" between faces, and "lim"."""

    comparisons_include_the_number: bool = False
    number_before_comparison_is_a_limit: bool = False
    keeping_none_keeps_one: bool = False
    counts_afresh: bool = False
    percentile_is_tens: bool = False
    truncates_the_total: bool = False
    rounds_computed_dice: bool = False
    explodes_and_rerolls_first: bool = False
    one_entry_group: str = "refused"
    """What "{4d6+3d8}kh1" keeps from. See `groups.of_one`."""
    joined: tuple[str, ...] = ()
    """Modifiers that act as one, on the dice that either picks, when written one after another."""

    @cached_property
    def modifier(self) -> re.Pattern[str]:
        # Longest first, except where a longer word would swallow the start of the next.
        unless = {"!p": "[lh]", "xo": "dd", "sd": r"[\dlhf<>=]"}
        words = sorted(filter(None, self.words), key=len, reverse=True)
        options = [re.escape(w) + (f"(?!{unless[w]})" if w in unless else "") for w in words]
        options += ["(?=[<>=])"] * ("" in self.words)
        # Most dice have no modifier, which one look at the next character settles.
        return re.compile(rf"(?=[a-z!<>=])(?:{'|'.join(options)})")


DEFAULT = Dialect(
    name="default",
    words={
        "k": "keep",
        "d": "drop",
        "p": "drop faces",
        "!": "!",
        "!=": "explode or compare",
        "x": "!",
        "e": "!",
        "xo": "xo",
        "ra": "add one",
        "!!": "!!",
        "!p": "!p",
        "r": "ambiguous",
        "ro": "ro",
        "rr": "rr",
        "min": "min",
        "mi": "min",
        "max": "max",
        "ma": "max",
        "": "count",
        "cs": "count",
        "cf": "count",
        "even": "parity",
        "odd": "parity",
        "f": "cancel",
        "df": "deduct",
        "ms": "margin",
        "s": "sa",
        "sa": "sa",
        "sd": "sd",
    },
    operators={
        **{sign: sign for sign in ("+", "-", "*", "/", "//", "%", "**")},
        **{sign: sign for sign in ("<", "<=", ">", ">=", "==", "!=")},
        "=": "==",
    },
)
"""Every spelling that has one meaning."""

ROLL20 = Dialect(
    name="roll20",
    words={
        "k": "keep",
        "d": "drop",
        "!": "!",
        "!!": "!!",
        "!p": "!p",
        "r": "rr",
        "ro": "ro",
        "": "count",
        "f": "cancel",
        "cs": "highlight",
        "cf": "highlight",
        "s": "sa",
        "sa": "sa",
        "sd": "sd",
    },
    operators={"+": "+", "-": "-", "*": "*", "/": "/", "%": "rem", "**": "**"},
    functions=("floor", "ceil", "round", "abs"),
    group_brackets="{",
    comment_mark="\\",
    trailing_words_are_a_comment=True,
    has_extensions=False,
    comparisons_include_the_number=True,
    rounds_computed_dice=True,
    explodes_and_rerolls_first=True,
    one_entry_group="its dice",
    joined=("rr", "ro", "!", "!!", "!p"),
)

FOUNDRY = Dialect(
    name="foundry",
    words={
        "k": "keep",
        "d": "drop",
        "x": "!",
        "xo": "xo",
        "r": "ro",
        "rr": "rr",
        "min": "min",
        "max": "max",
        "even": "parity",
        "odd": "parity",
        "cs": "count",
        "cf": "count",
        "df": "deduct",
        "ms": "margin",
    },
    operators=ROLL20.operators,
    functions=("floor", "ceil", "round", "abs", "trunc"),
    group_brackets="{",
    has_extensions=False,
    number_before_comparison_is_a_limit=True,
    keeping_none_keeps_one=True,
    counts_afresh=True,
    one_entry_group="its total",
)

AVRAE = Dialect(
    name="avrae",
    words={
        "k": "keep faces",
        "p": "drop faces",
        "e": "explode faces",
        "ra": "add one",
        "ro": "ro",
        "rr": "rr",
        "mi": "min",
        "ma": "max",
    },
    operators={s: s for s in ("+", "-", "*", "/", "//", "%", "<", "<=", ">", ">=", "==", "!=")},
    functions=(),
    group_brackets="(",
    trailing_words_are_a_comment=True,
    any_case=False,
    has_computed_dice=False,
    has_fate_dice=False,
    has_variables=False,
    has_extensions=False,
    percentile_is_tens=True,
    truncates_the_total=True,
    one_entry_group="its parts",
    joined=("keep faces", "drop faces", "explode faces", "add one", "ro", "rr"),
)

DIALECTS = {dialect.name: dialect for dialect in (DEFAULT, ROLL20, FOUNDRY, AVRAE)}
