from copy import copy

import pytest

from nightdeck.engine.rulings import switched
from nightdeck.engine.spots import Spot
from nightdeck.engine.state import Record, State
from nightdeck.errors import BadInput, Clash, Impossible
from tests.engine import caper
from tests.engine.caper import GAME, hit_guard, hurt, last_faces, saved, scene, told


def test_an_edit_is_logged_for_the_gm_alone(table, gm, ann):
    gm.edit("Figures.Guard.hurt", "4")

    assert hurt(table) == 4
    assert told(gm) == ["Edit Figures > Guard > hurt: 4 (was 0)."]
    assert told(ann) == []


def test_an_edit_of_an_empty_line_does_not_say_what_it_was(gm):
    gm.edit("summary", "A quiet job")

    assert told(gm) == ["Edit summary: A quiet job."]


def test_the_game_draws_its_consequences_after_an_edit(table, gm):
    gm.edit("figures.guard.hurt", 10)

    assert table.outcome == "won"


def test_entries_are_added_changed_and_removed(table, gm):
    gm.edit("figures.ann.tools.Lock Pick", 2)
    gm.act("add_to_value", path="figures.ann.tools.lock-pick", amount=-1)
    gm.edit("alarms.1", True)
    gm.act("remove_value", path="deck.0")

    assert table.state.figures["ann"].tools == {"lock-pick": 1}
    assert table.state.alarms == {1: True}
    assert table.state.deck == ["two of swords", "the fool"]


@pytest.mark.parametrize(
    ("action", "arguments", "message"),
    [
        ("set_value", {"path": "figures.gard.hurt", "value": 1}, "did you mean 'guard'"),
        ("set_value", {"path": "luck", "value": -1}, "luck: expected a whole number from 0 to"),
        ("set_value", {"path": "luck.more", "value": 1}, "no 'more' to edit"),
        ("set_value", {"path": "figures.ann.id", "value": "x"}, "cannot be edited"),
        ("set_value", {"path": "figures.ann", "value": 1}, "one at a time"),
        ("set_value", {"path": "", "value": 1}, "^edit the values"),
        ("set_value", {"path": "deck.-1", "value": "x"}, "unknown position"),
        ("set_value", {"path": "figures.ann.tools.saw", "value": 1}, "unknown tool 'saw'"),
        ("add_to_value", {"path": "code"}, "not a number"),
        ("remove_value", {"path": "figures.ann"}, "cannot be removed"),
        ("next_scene", {"scene": {"title": "Empty"}}, "scene: .*figures"),
    ],
)
def test_a_bad_edit_changes_nothing(table, gm, action, arguments, message):
    before = saved(table)
    with pytest.raises(BadInput, match=message):
        gm.act(action, **arguments)

    assert saved(table) == before


def test_an_edit_goes_beneath_the_open_action_and_no_damage_is_lost(table, gm, ann):
    ann.act("strike", target="guard")
    ann.rolls(d6=[4, 5])
    gm.chooses("decline")
    prompts, feed = ann.prompts, ann.feed()

    gm.edit("figures.guard.hurt", 2)
    assert (ann.prompts, ann.feed()) == (prompts, feed)
    assert not gm.editable.figures["ann"].tired

    ann.rolls(d4=[3])
    assert hurt(table) == 5


def test_an_edit_of_what_the_open_action_has_done_says_to_finish_it(table, gm, ann, cy):
    gm.edit("luck", 999)
    ann.act("strike", target="guard")
    cy.chooses("help")
    assert table.state.luck == 998

    with pytest.raises(Impossible, match=r"under way \(Ann: Strike Guard\)"):
        gm.act("add_to_value", path="luck", amount=1)
    with pytest.raises(BadInput, match="from 0 to 999, not 1000"):
        gm.act("add_to_value", path="luck", amount=2)


def test_an_edit_changes_a_roll_that_is_still_to_be_made(gm, ann):
    ann.act("strike", target="guard")
    gm.edit("figures.ann.dice", 4)

    assert len(ann.prompts[0].check.dice) == 4


def test_an_edit_that_the_tape_does_not_fit_changes_nothing_until_the_gm_chooses(table, gm, ann):
    ann.act("strike", target="guard")
    ann.rolls(d6=[4, 5])
    before = saved(table)

    with pytest.raises(Clash, match="Ann: Strike Guard"):
        gm.edit("figures.ann.dice", 3)
    with pytest.raises(Clash):
        gm.force("add_to_value", None, {"path": "figures.ann.dice"})
    assert saved(table) == before


def test_dropping_the_action_for_the_edit_keeps_its_dice(table, gm, ann):
    ann.act("strike", target="guard")
    ann.rolls(d6=[4, 5])
    gm.edit("figures.ann.dice", 3, drop_open=True)
    assert told(ann) == ["What was under way is taken back."]

    ann.act("strike", target="guard")
    ann.rolls()
    assert last_faces(ann)["d6"][:2] == [4, 5]


def test_a_players_edit_goes_beneath_the_open_action(table, ann, bob, cy):
    ann.act("strike", target="guard")
    bob.act("wish")

    assert (table.state.luck, cy.prompts, len(ann.prompts)) == (0, [], 1)


def test_a_player_cannot_spend_what_the_open_action_has_spent(table, ann, bob, cy):
    ann.act("strike", target="guard")
    cy.chooses("help")
    before = saved(table)

    with pytest.raises(Impossible, match="does not fit"):
        bob.act("wish")
    assert saved(table) == before


def test_an_edit_is_offered_as_it_would_apply_beneath_the_open_action(table, gm, ann):
    gm.edit("figures.bob.hurt", 1)
    ann.act("trip")

    assert hurt(table, "ann") == 1
    assert [offer.targets for offer in gm.actions["heal"]] == [{"patient": "bob"}]


def test_switching_a_ruling_tells_everyone(gm, ann):
    assert ann.readings == {"ties": "first", "sixes": "again"}
    gm.act("switch_ruling", ruling="ties", reading="last")

    assert ann.readings == {"ties": "last", "sixes": "again"}
    assert told(ann) == ["Ruling: Who wins a tie? The last."]


def test_a_ruling_is_switched_by_id_or_by_reading():
    assert switched(GAME.rulings, ["Ties"]) == {"ties": "last"}
    assert switched(GAME.rulings, ["ties=first"]) == {"ties": "first"}


@pytest.mark.parametrize(
    ("wanted", "message"),
    [("sixes", "no other reading"), ("tie", "did you mean 'ties'"), ("ties=x", "unknown reading")],
)
def test_a_ruling_that_cannot_be_switched_says_why(wanted, message):
    with pytest.raises(BadInput, match=message):
        switched(GAME.rulings, [wanted])


def test_characters_and_the_tables_settings_outlive_a_scene(table, gm, ann):
    hit_guard(table)
    gm.edit("figures.ann.hurt", 2)
    gm.edit("show_odds", False)
    gm.act("switch_ruling", ruling="ties", reading="last")
    gm.next_scene(scene("The roof"))

    assert (hurt(table, "ann"), hurt(table, "guard")) == (2, 0)
    assert (table.state.show_odds, ann.readings["ties"]) == (False, "last")
    assert told(ann)[-1] == "New scene: The roof"


def test_a_change_of_scene_can_be_taken_back(table, gm):
    hit_guard(table, harm=3)
    gm.next_scene(scene("The roof"))
    gm.undo_edit()

    assert (table.state.title, hurt(table)) == ("The vault", 3)


def test_the_scene_does_not_change_in_the_middle_of_an_action(gm, ann):
    ann.act("strike", target="guard")

    with pytest.raises(Impossible, match="Finish or undo"):
        gm.next_scene(scene("The roof"))


class Kit(State, kw_only=True):
    tools: list[caper.Tool]


def test_a_list_of_choices_grows_by_setting_the_place_past_its_end():
    kit = Kit(title="Kit", tools=["crowbar"])
    Spot(kit, "tools.0").put("Lock Pick")
    Spot(kit, "tools.1").put("crowbar")

    assert kit.tools == ["lock-pick", "crowbar"]


class Notes(Record, omit_defaults=True):
    read: bool = False


class Shelf(State, kw_only=True):
    notes: dict[int, Notes]


def test_a_value_that_a_save_leaves_out_can_be_edited_and_its_neighbours_are_not_copied():
    shelf = Shelf(title="Shelf", notes={1: Notes(), 2: Notes()})
    untouched = shelf.notes[2]

    Spot(shelf, "notes.1.read").put("yes")

    assert shelf.notes == {1: Notes(read=True), 2: Notes(read=False)}
    assert shelf.notes[2] is untouched


def test_a_flag_is_logged_as_yes_or_no(gm):
    gm.edit("figures.ann.tired", True)

    assert told(gm) == ["Edit Ann > tired: yes (was no)."]


class Rope(Record, tag=True):
    knots: list[int]


class Pack(State, kw_only=True):
    spare: Rope


def test_an_edit_leaves_a_shallow_copy_of_the_state_as_it_was():
    pack = Pack(title="Pack", spare=Rope([1, 2]))
    before = copy(pack)

    Spot(pack, "spare.knots.0").put(7)

    assert Spot(pack, "spare").value == {"type": "Rope", "knots": [7, 2]}
    assert before.spare == Rope([1, 2])
