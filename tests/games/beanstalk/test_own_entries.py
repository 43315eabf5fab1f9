import tomllib

import pytest

from nightdeck.content.scenarios import read, write
from nightdeck.errors import BadInput
from tests.games.beanstalk.tables import (
    attacks,
    breaker,
    breaks,
    build,
    derived,
    fight,
    heard,
    ice,
    pc,
    rival,
    run,
    runner,
    scene,
    server,
    the,
    the_ice,
)

OWN = {
    "ice": [{"name": "Black Dog", "like": "pop-up", "strength": 7, "on_fail": {"strain": 5}}],
    "icebreaker": [{"name": "Moth Key", "like": "faerie", "strength": 9}],
    "weapon": [{"name": "Hand Cannon", "like": "pistol", "damage": 9}],
    "armor": [{"name": "Long Coat", "like": "durable-clothing", "soak": 3}],
}


def test_own_ice_has_its_numbers_and_its_models_rules():
    table = run(server("Black Dog"), own=OWN)
    breaks(table, "1 failure")
    assert "It is Black Dog: a code gate of strength 7." in heard(table.seat("juno"))
    assert (the(table, "juno").strain, the_ice(table).up) == (5, False)


def test_an_own_icebreaker_is_carried_beside_its_model_and_keeps_its_rule():
    table = run(server("janus"), runner("Moth Key", "faerie"), own=OWN)
    breaks(table, "1 success")  # 1 + 9 against a strength of 9.
    assert not the_ice(table).up
    assert (breaker(table, "moth-key").spent, breaker(table, "faerie").spent) == (True, False)


def test_own_weapons_and_armor_fight_like_the_books():
    table = fight(pc(weapons=["Hand Cannon"]), rival(armor="Long Coat"), own=OWN)
    attacks(table, "1 success")
    assert the(table, "guard").wounds == 9 + 1 - (2 + 3)


def test_an_entry_made_on_the_page_is_given_changed_and_deleted():
    table = scene()
    table.gm.act("add_entry", kind="armor", name="Long Coat", like="Durable Clothing")
    table.gm.act("give", character="kade", item="long-coat")
    table.gm.edit("own.armor.long-coat.soak", 4)
    assert derived(table, "kade", "soak") == 2 + 4
    with pytest.raises(BadInput, match="Long Coat is in use"):
        table.gm.act("delete_entry", kind="armor", entry="long-coat")
    table.gm.act("take_away", character="kade", item="/armor")
    table.gm.act("delete_entry", kind="armor", entry="long-coat")
    assert (derived(table, "kade", "soak"), table.state.own.armor) == (2, {})


def test_a_change_to_an_entry_spares_a_number_that_was_set_by_hand():
    table = scene(runner(), systems=[server("black-dog", ice("black-dog", strength=1))], own=OWN)
    table.gm.edit("own.ice.black-dog.strength", 8)
    assert [the_ice(table, n).strength for n in (0, 1)] == [8, 1]


def test_own_ice_edited_into_another_kind_is_the_books():
    table = scene(runner(), systems=[server("black-dog")], own=OWN)
    table.gm.edit("systems.server.ice.pop-up-1.kind", "archer")
    assert the_ice(table).name == "Archer"


def test_a_saved_file_holds_only_what_differs_from_the_book():
    cast = runner("moth-key", weapons=["hand-cannon"], armor="long-coat")
    table = scene(cast, systems=[server("black-dog")], own=OWN)
    _, text = write(table.game, table.state)
    assert tomllib.loads(text)["own"] == OWN
    assert read("saved", text.encode())[1] == table.state


def test_entries_go_on_to_the_next_scene_whose_own_numbers_stand():
    table = scene(pc(weapons=["Hand Cannon"]), own=OWN)
    table.gm.next_scene(build(pc(), own={"weapon": [OWN["weapon"][0] | {"damage": 7}]}))
    assert list(table.state.own.ice) == ["black-dog"]
    assert the(table, "kade").weapons["hand-cannon"].damage == 7
    with pytest.raises(BadInput, match="another 'Black Dog'"):
        table.gm.next_scene(build(pc(), own={"ice": [{"name": "Black Dog", "like": "janus"}]}))


@pytest.mark.parametrize(
    ("kind", "entry", "message"),
    [
        ("ise", {}, "did you mean 'ice'"),
        ("ice", {"like": 3}, "'like' is missing"),
        ("ice", {"like": "arche"}, "like: unknown ice 'arche'; did you mean 'archer'"),
        ("ice", {"name": "Garrote"}, "name: 'Garrote' is taken"),
        ("ice", {"name": "x" * 61}, "the limit is 60"),
        ("ice", {"strength": 31}, "strength: expected a whole number from 0 to 30"),
        ("ice", {"strenth": 3}, "did you mean 'strength'"),
        ("ice", {"triggers": [{"sting": {}, "repeats": True}]}, "needs some threat"),
        ("weapon", {"like": "pistol", "skill": "charm"}, "a weapon's skill is one of"),
        ("armor", {"like": "pistol"}, "unknown armor 'pistol'"),
    ],
)
def test_a_mistake_in_an_entry_is_explained(kind, entry, message):
    with pytest.raises(BadInput, match=message):
        build(pc(), own={kind: [{"name": "Mine", "like": "archer"} | entry]})
