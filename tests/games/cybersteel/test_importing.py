"""What importing somebody a second time changes, and what it leaves."""

from nightdeck.content.importing.reading import read
from nightdeck.content.importing.tables import add_to, held
from nightdeck.engine.admitting import corrected
from tests.games.cybersteel.tables import foe, machine, operator, scene, who


def from_a_spreadsheet(table, text):
    assert add_to(table, read("records", text.encode()))[1] == []


def test_an_operator_keeps_what_play_gave_them_and_the_record_leaves_out():
    table = scene([operator(gear={}, link={"tier": 1}, speed=6, concept="A courier")])
    (mara,) = [each for each in held(table.game, table.state) if each.name == "Mara"]
    gained = {"gear.medical-kit": 2, "link.relays": 1, "attunement.tier": 2}
    for path, value in gained.items():
        table.gm.edit(f"characters.mara.{path}", value)
    add_to(table, [corrected(table.game, mara, {"level": 2, "speed": 5, "concept": ""})])
    now = who(table, "mara")
    assert (now.maximum, now.speed, now.concept) == (17 + 7, 5, "A courier")
    assert (now.gear, now.link.relays, now.attunement.tier) == ({"medical-kit": 2}, 1, 2)


def test_an_operator_who_was_renamed_gets_no_second_seat():
    table = scene()
    table.gm.edit("characters.mara.name", "Wren")
    (wren,) = [each for each in held(table.game, table.state) if each.name == "Wren"]
    add_to(table, [corrected(table.game, wren, {"level": 2})])
    assert (table.seats, who(table, "mara").level) == ({"mara": "Wren"}, 2)


def test_an_adversary_keeps_what_a_spreadsheet_has_no_column_for():
    table = scene(foes=[foe(immunities=["cold"])])
    from_a_spreadsheet(table, "Name,Durability\nGuard,17\n")
    table.gm.edit("own.adversary.guard.stats.resistances.shock", 3)
    from_a_spreadsheet(table, "Name,Durability\nGuard,20\n")
    guard, block = who(table, "guard"), table.state.own.adversary["guard"].stats
    assert (guard.maximum, guard.immunities) == (20, ["cold"])
    assert (block.durability, block.resistances) == (20, {"shock": 3})


def test_a_machine_that_is_imported_again_keeps_its_price():
    table = scene()
    table.gm.act("add_entry", kind="machine", name="Mule", like="gun-drone")
    table.gm.edit("own.machine.mule.sale.price", 77)
    assert add_to(table, held(table.game, table.state))[1] == []
    assert table.state.own.machine["mule"].sale.price == 77


def test_a_living_adversary_does_not_overwrite_a_machine_of_that_name():
    table = scene(machines=[machine("Rook")])
    from_a_spreadsheet(table, "Name,Durability\nRook,3\n")
    assert (who(table, "rook").body, who(table, "rook").maximum) == ("mech", 15)
