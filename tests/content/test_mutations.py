"""However a scenario is mangled, it gives a table that plays and saves, or our own refusal."""

import json
import tomllib
from importlib.resources import files
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from nightdeck import BadInput
from nightdeck.content.scenarios import read
from nightdeck.engine import bots
from nightdeck.engine.table import Table

ORIGINAL = (files("nightdeck.games.beanstalk") / "scenarios" / "first-night.toml").read_bytes()
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def places(data, path=()):
    if isinstance(data, dict | list):
        for step, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield (*path, step), item
            yield from places(item, (*path, step))


def toml(value):
    if isinstance(value, dict):
        return f"{{{', '.join(f'{toml(k)} = {toml(v)}' for k, v in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


PLACES = list(places(tomllib.loads(ORIGINAL.decode())))
UNUSED_KEYS = ["engaged_with", "wounds", "strain", "terminal", "secret", "silhouette", "strength"]
ODD_VALUES = [0, 1, 5, 10, 20, 999, -1, 1.5, True, "", "gm", "remote", "Juno", "x" * 61, [], {}]


@st.composite
def edited(draw):
    data = tomllib.loads(ORIGINAL.decode())
    (*parents, key), old = draw(st.sampled_from(PLACES))
    holder = data
    for step in parents:
        holder = holder[step]
    alike = [value for _, value in PLACES if type(value) is type(old)]
    value = draw(st.sampled_from(alike) | st.sampled_from(ODD_VALUES) | st.text(max_size=5))
    way = draw(st.sampled_from(["replace", "add", "remove"]))
    if way == "remove":
        del holder[key]
    elif way == "replace":
        holder[key] = value
    elif isinstance(holder, list):
        holder.append(value)
    else:
        holder[draw(st.sampled_from(UNUSED_KEYS))] = value
    return "\n".join(f"{toml(key)} = {toml(value)}" for key, value in data.items()).encode()


@st.composite
def damaged(draw):
    start = draw(st.integers(0, len(ORIGINAL)))
    cut = draw(st.integers(0, 40))
    return ORIGINAL[:start] + draw(st.binary(max_size=4)) + ORIGINAL[start + cut :]


def verdict(content):
    try:
        game, state = read("my.toml", content)
    except BadInput as error:
        return str(error)
    table, random = Table.start(game, state, seed=1), Random(1)
    for _ in range(16):
        bots.move(table, random)
    twin = table.copy()
    seats = ["gm", *table.seats]
    same = all(twin.seat(seat).view == table.seat(seat).view for seat in seats)
    return "playable" if same and twin.state == table.state else "changed by saving"


@QUICK
@given(edited() | damaged())
def test_a_mutated_scenario_plays_or_is_refused(content):
    assert verdict(content).startswith(("playable", "my.toml: "))
