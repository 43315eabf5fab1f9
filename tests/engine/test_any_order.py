"""A table is messier than any script, so here everybody does everything in a random order."""

from random import Random

import pytest

from nightdeck.errors import BadInput, Objection
from tests.engine.caper import saved, start


def do_something(table, random):
    gm, seat = table.gm, table.seat(random.choice(["gm", *table.seats]))
    offer = random.choice([o for who in seat.pieces for o in seat.offers(who) if o.name != "trip"])
    path = random.choice(["luck", "clock", "figures.ann.dice", "figures.guard.hurt"])
    drop_open, turn = random.random() < 0.5, random.choice([-1, 1])
    options = [option.id for prompt in seat.prompts for option in prompt.options]
    deeds = [
        *[lambda: seat.attempt(offer.name, offer.who, offer.targets)] * 4,
        *[seat.rolls] * 3,
        lambda: seat.rolls("8"),
        lambda: seat.chooses(random.choice(options or ["none"])),
        lambda: seat.check(who=offer.who),
        seat.retract,
        gm.skip,
        lambda: gm.act("race"),
        lambda: gm.allow(seat.id),
        lambda: gm.edit(path, random.randint(0, 2), drop_open=drop_open),
        lambda: gm.undo(fresh_dice=drop_open),
        lambda: gm.undo_edit(drop_open=drop_open),
        gm.redo,
        lambda: gm.adjust(dice=turn),
        lambda: gm.amend(random.choice([roll.key for roll in gm.past_rolls] or [None]), dice=turn),
    ]
    random.choice(deeds)()


@pytest.mark.parametrize("seed", range(8))
def test_a_refusal_changes_nothing_and_a_loaded_table_is_the_table_saved(seed):
    table, random = start(seed), Random(seed)
    for _ in range(300):
        before = saved(table)
        try:
            do_something(table, random)
        except Objection:
            pass
        except BadInput:
            assert saved(table) == before

        assert saved(table.copy()) == saved(table)
        assert table.gm.busy == bool(table.gm.prompts)
