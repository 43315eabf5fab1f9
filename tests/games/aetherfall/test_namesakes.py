"""A name or an id that players are shown says nothing of who is still secret."""

import pytest

from nightdeck.errors import BadInput
from tests.games.aetherfall.tables import fight, scene, told


def known(table):
    return {id: card.name for id, card in table.seat("kael").view.cards.items()}


def with_secret_guards(table, count=3):
    for _ in range(count):
        table.gm.act("add_npc", name="Guard", secret=True)
    return table


@pytest.mark.parametrize(
    ("start", "reveal"),
    [
        (scene, lambda gm, id: gm.act("start_fight", npc=id)),
        (scene, lambda gm, id: gm.act("start_chase", npc=id, quarry="party")),
        (fight, lambda gm, id: gm.act("join", character=id, side="opposition")),
        (scene, lambda gm, id: gm.edit(f"characters.{id}.secret", False)),
    ],
)
def test_the_third_secret_guard_is_met_as_a_lone_one_would_be(start, reveal):
    crowded, alone = with_secret_guards(start()), with_secret_guards(start(), 1)
    reveal(crowded.gm, "guard-3")
    reveal(alone.gm, "guard")

    assert known(crowded) == known(alone) == {"kael": "Kael", "finch": "Finch", "guard": "Guard"}
    assert told(crowded, "kael") == told(alone, "kael")
    assert "The secret Guard 3 is now Guard." in told(crowded)


def test_guards_are_numbered_in_the_order_in_which_they_are_met():
    table = with_secret_guards(fight())
    for n, id in enumerate(["guard-3", "guard-a", "guard-2-a"]):
        table.gm.edit(f"characters.{id}.concept", str(n))
        table.gm.act("join", character=id, side="opposition")

    cards = table.seat("kael").view.cards
    assert [cards[id].concept for id in ("guard", "guard-2", "guard-3")] == ["0", "1", "2"]
    assert set(table.gm.view.track.lanes) == {"kael", "finch", "guard", "guard-2", "guard-3"}


def test_a_copy_of_a_secret_npc_is_met_first_and_the_original_stays_the_goal():
    table = scene(finch={"secret": True}, goal={"beat": ["Finch"]})
    table.gm.act("bring_another", npc="finch")
    table.gm.act("start_fight", npc="finch-2")

    assert known(table) == {"kael": "Kael", "finch": "Finch"}
    assert table.state.goal.beat == ["finch-a"]


def test_a_secret_npc_keeps_a_number_that_gives_nothing_away():
    table = scene()
    table.gm.act("add_npc", name="Finch", secret=True)
    table.gm.act("start_fight", npc="finch-2")

    assert known(table)["finch-2"] == "Finch 2"
    assert "is now" not in told(table)


def test_a_name_that_the_gm_types_stands():
    table = with_secret_guards(scene())
    table.gm.act("add_npc", name="Agent 47", secret=True)
    table.gm.edit("characters.guard-3.name", "Captain")
    for id in ("agent-47", "guard-3"):
        table.gm.edit(f"characters.{id}.secret", False)

    assert list(known(table).items())[2:] == [("captain", "Captain"), ("agent-47", "Agent 47")]


def test_a_copy_needs_a_name_that_makes_an_id():
    table = scene()
    table.gm.edit("characters.finch.name", "???")

    with pytest.raises(BadInput, match="needs a letter or a digit"):
        table.gm.act("bring_another", npc="finch")


@pytest.mark.parametrize(
    "reveal",
    [
        lambda gm: gm.act("start_fight", npc="count-orlok"),
        lambda gm: gm.edit("characters.count-orlok.secret", False),
    ],
)
def test_a_name_that_is_typed_over_in_secret_is_in_no_address_on_a_phone(reveal):
    table = scene(npcs=[{"name": "Count Orlok", "secret": True}])
    table.gm.edit("characters.count-orlok.name", "Stranger")
    reveal(table.gm)

    assert known(table) == {"kael": "Kael", "stranger": "Stranger"}


def test_a_disguise_that_is_taken_off_again_leaves_no_trace():
    table = scene(finch={"secret": True})
    for name in "Stranger", "Finch":
        table.gm.edit("characters.finch.name", name)
    table.gm.act("start_fight", npc="finch")

    assert known(table)["finch"] == "Finch"
