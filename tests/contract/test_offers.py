from itertools import product
from random import Random

import msgspec
import pytest

from nightdeck.engine.schema import shape_of
from nightdeck.engine.spots import Spot, can_remove_from, is_plain
from nightdeck.engine.state import GM
from nightdeck.errors import BadInput, Objection
from tests.contract.play import (
    GENERATED,
    GENERATORS,
    SCENARIOS,
    finish_action,
    load,
    move,
    positions,
    without_past,
)

scenarios = pytest.mark.parametrize("scenario", SCENARIOS)

POSITIONS = 8


def take(table, seat, offer):
    """As at the table: the seat tries it and, if it is refused, the GM allows it."""
    attempt = offer.name, offer.who, offer.targets | offer.inputs
    if not offer.refusal:
        table.seat(seat).attempt(*attempt)
        return
    with pytest.raises(Objection):
        table.seat(seat).attempt(*attempt)
    if seat == GM:
        table.gm.force(*attempt)
    else:
        table.gm.allow(seat)


def check_it_holds_together(table, seats):
    assert table.game.decode(table.timeline.save.snapshot) == table.state
    for seat in seats:
        assert table.seat(seat).view is not None


def check_it_works(start, seat, offer, seed):
    table = without_past(start, seed)
    try:
        assert offer.label
        assert offer.check is None or offer.check.title
        take(table, seat, offer)
        finish_action(table, Random(seed))
        check_it_holds_together(table, {GM, seat})
    except Exception as error:
        error.add_note(f"{offer!r} with {offer.inputs}, refused with {offer.refusal!r}")
        raise


@pytest.mark.parametrize(
    ("scenario", "position"), [*product(SCENARIOS, range(POSITIONS)), *product(GENERATED, [0, 3])]
)
def test_every_offered_action_works_and_so_does_a_refused_one_if_allowed(scenario, position):
    start = positions(scenario, 40 + position % 2, POSITIONS)[position]
    actors = {GM: GM} | {id: piece.seat for id, piece in start.gm.pieces.items()}
    offers = [(seat, o) for who, seat in actors.items() for o in start.seat(seat).offers(who)]
    if scenario in GENERATED:
        # They have hundreds, most of which differ only in their target or in whose turn it is not.
        offers = {
            (o.name, (seat,) if o.refusal else o.who): (seat, o) for seat, o in offers
        }.values()
    for seed, (seat, offer) in enumerate(offers):
        if not getattr(offer.kind, "needs_input", False):
            check_it_works(start, seat, offer, seed)


@pytest.mark.parametrize("scenario", GENERATED)
def test_so_does_every_action_of_a_players_that_needs_input(scenario):
    start, generator = load(scenario), GENERATORS[scenario.partition("/")[0]]
    tried = set()
    for seed, (table, offer) in enumerate(generator.filled_in_offers(start, Random(scenario))):
        check_it_works(table, offer.seat, offer, seed)
        tried.add(offer.name)

    kinds = start.game.kinds.items()
    assert {n for n, k in kinds if getattr(k, "needs_input", False) and not k.by_gm} <= tried


def editable(value, shape, path=(), kind=()):
    """Each editable path, with its kind: the same path with ids and positions left out."""
    if shape.fixed:
        return
    if is_plain(shape):
        yield ".".join(path), kind
    elif value:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            place = (*path, str(key))
            if can_remove_from(shape):
                yield ".".join(place), (*kind, "item")
            field = key if shape.fields else ""
            yield from editable(item, shape.child(key), place, (*kind, field))


def edits(state, random):
    """For one value of each kind, the extremes that its type allows, and taking it away."""
    paths = {}
    for path, kind in editable(msgspec.to_builtins(state), shape_of(type(state))):
        paths.setdefault(kind, []).append(path)
    for kind, same in paths.items():
        path = random.choice(same)
        if kind[-1] == "item":
            yield "remove_value", {"path": path}
            continue
        spot = Spot(state, path)
        shape = spot.shape
        values = [getattr(shape.info, bound, None) for bound in ("ge", "le")]
        values += [random.choice(shape.choices)] if shape.choices else []
        values += [not spot.value] if isinstance(spot.value, bool) else []
        values = [value for value in values if value is not None] + [None] * shape.optional
        for value in values or ["edited"]:
            if value != spot.value:
                yield "set_value", {"path": path, "value": value}


@scenarios
@pytest.mark.parametrize("position", range(4))
def test_play_goes_on_after_any_edit(scenario, position):
    start, random = positions(scenario, 50, 5)[position], Random(position)
    accepted = refused = 0
    for name, arguments in edits(start.state, random):
        table = without_past(start)
        try:
            table.gm.force(name, None, arguments)
        except BadInput:
            assert table.state == start.state
            refused += 1
            continue
        accepted += 1
        try:
            check_it_holds_together(table, [GM, *table.seats])
            for _ in range(3):
                move(table, random)
        except Exception as error:
            error.add_note(f"after {name} {arguments}")
            raise

    assert accepted > refused


@scenarios
def test_house_numbers_stay_unless_the_next_scene_sets_its_own(scenario):
    table, next_one = load(scenario), load(scenario)
    usual = msgspec.structs.asdict(type(table.state.house)())
    kept, changed, *_ = (name for name, value in usual.items() if type(value) is int)
    for each, name, more in (table, kept, 1), (table, changed, 1), (next_one, changed, 2):
        each.gm.edit(f"house.{name}", usual[name] + more)
    next_one.gm.edit(f"house.{kept}", usual[kept])

    table.gm.next_scene(next_one.state)

    house = msgspec.structs.asdict(table.state.house)
    assert (house[kept], house[changed]) == (usual[kept] + 1, usual[changed] + 2)


@scenarios
def test_the_party_plays_on_in_the_next_scene(scenario):
    table, random = positions(scenario, 50, 5)[2].copy(), Random(0)
    party = table.seats
    table.gm.next_scene(load(scenario).state)

    assert table.seats == party
    assert all(move(table, random) for _ in range(20))
