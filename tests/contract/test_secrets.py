"""Changing what a seat does not know leaves its bytes the same.

Each game says what is secret in `secrets/<game id>.py`, which holds:

- `CHANGES`: functions of `(state, present)` that change a secret in `state`, and return the seats
  that must not notice, or nothing where the secret is absent. `state` is from beneath the open
  action, so what a seat has learned by now is read from `present`.
- `hidden_actions(state)`: the `(piece, action)` pairs of which no player may learn anything.
"""

from functools import cache
from importlib import import_module
from itertools import cycle
from pathlib import Path
from random import Random

import pytest

from nightdeck.content.games import playable_ids
from nightdeck.engine.table import Table
from nightdeck.engine.timeline import snapshot_of
from tests.contract.play import SCENARIOS, positions, reseeded
from tests.contract.seats import seat_bytes

SEEDS = 60, 61
DECLARED = {file.stem for file in (Path(__file__).parent / "secrets").glob("*.py")}


def secrets_of(scenario):
    return import_module(f"tests.contract.secrets.{scenario.partition('/')[0]}")


CHECKED = [scenario for scenario in SCENARIOS if scenario.partition("/")[0] in DECLARED]
CHANGES = [
    pytest.param(scenario, change, id=f"{scenario}-{change.__name__}")
    for scenario in CHECKED
    for change in secrets_of(scenario).CHANGES
]

unchanged_bytes = cache(seat_bytes)


def assert_same(seen, expected, what):
    assert seen.decode().splitlines() == expected.decode().splitlines(), what


def awaits_a_players_first_answer(table):
    """Later in an action, or in an adversary's, the dice and their results rightly tell secrets."""
    step = table.timeline.save.open
    return not step.tape and step.by in table.seats


@pytest.mark.parametrize("game", playable_ids())
def test_every_game_declares_its_secrets(game):
    assert game in DECLARED


@pytest.mark.parametrize(("scenario", "change"), CHANGES)
def test_changing_a_secret_leaves_other_seats_bytes_the_same(scenario, change):
    tables = [table for seed in SEEDS for table in positions(scenario, seed, 5)]
    prompted = positions(scenario, SEEDS[0], 30, busy=True)
    tables += [table for table in prompted if awaits_a_players_first_answer(table)][:6]
    compared = 0
    for table in tables:
        twin = table.copy().timeline
        state = twin.beneath()
        seats = change(state, table.state)
        if not seats or state == twin.beneath():
            continue
        twin.save.snapshot = snapshot_of(state)
        changed = Table(table.game, twin.save, twin.history, twin.log.entries)
        for seat in seats:
            assert_same(seat_bytes(changed, seat), unchanged_bytes(table, seat), seat)
            compared += 1

    assert compared


def a_players_action(table, random):
    allowed = [(seat, o) for seat in table.seats for o in table.seat(seat).offers()]
    return random.choice(
        [
            (seat, offer)
            for seat, offer in allowed
            if not offer.refusal and not getattr(offer.kind, "needs_input", False)
        ]
    )


@pytest.mark.parametrize("scenario", CHECKED)
@pytest.mark.parametrize("position", range(5))
def test_no_player_can_tell_a_hidden_action_open_finished_or_undone(scenario, position):
    plain = positions(scenario, SEEDS[0], 5)[position]
    hidden = set(secrets_of(scenario).hidden_actions(plain.state))
    offers = {
        (who, offer.name): offer
        for who in plain.gm.pieces
        for offer in plain.gm.offers(who)
        if (who, offer.name) in hidden
    }
    assert offers or not hidden
    random = Random(position)
    for offer in offers.values():
        secret = reseeded(plain, position)
        secret.gm.force(offer.name, offer.who, offer.targets)
        if secret.gm.busy:
            check_it_gives_way(plain, secret, random)
        seats = cycle(plain.seats)
        while secret.gm.busy:
            seat = next(seats)
            assert_same(seat_bytes(secret, seat), unchanged_bytes(plain, seat), f"open: {offer}")
            secret.gm.skip()
        for seat in plain.seats:
            assert_same(seat_bytes(secret, seat), unchanged_bytes(plain, seat), f"done: {offer}")
        assert secret.gm.undo() == []
        for seat in plain.seats:
            assert_same(seat_bytes(secret, seat), unchanged_bytes(plain, seat), f"undone: {offer}")


def check_it_gives_way(plain, secret, random):
    actor, offer = a_players_action(plain, random)
    plain, secret = reseeded(plain), reseeded(secret)
    for table in plain, secret:
        table.seat(actor).attempt(offer.name, offer.who, offer.targets)
    for seat in plain.seats:
        assert_same(seat_bytes(secret, seat), seat_bytes(plain, seat), f"gives way to {offer}")
