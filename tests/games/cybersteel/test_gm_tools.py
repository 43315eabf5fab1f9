"""The GM's smaller tools."""

from tests.games.cybersteel.campaign.cities import keys
from tests.games.cybersteel.specialists import attempt, inside, net
from tests.games.cybersteel.tables import foe, operator, put, scene, told


def test_a_hin_is_built_up_piece_by_piece_and_taken_away_with_whoever_is_in_it():
    table = inside()
    table.gm.act("add_location", function="command")
    table.gm.act("add_anchor", location="act", name="Crane")
    table.gm.act("add_defender", like="sacred-guard")
    built = table.gm.view.ghosting.hins["net"]
    assert [place.id for place in built.locations] == ["sense", "store", "command", "act"]
    assert (built.locations[-1].anchors[0].name, built.defenders[0].name) == (
        "Crane",
        "Sacred Guard",
    )
    table.gm.act("remove_hin")
    assert not table.seat("mara").view.ghosting.connected


def test_a_defender_is_traced_to_its_origin():
    table = inside(defenders=[{"deploys_at": 0, "origin": "A van outside."}])
    attempt(table, "trace_defender")
    assert "A van outside." in told(table, "mara")
    assert net(table).defenders["sentinel"].traced


def test_an_objects_third_exposure_clears_its_track_and_rolls_an_event():
    table = scene()
    for _ in range(3):
        table.gm.act("expose_object", name="Idol")
    table.gm.rolls(d6=5)
    assert table.gm.view.mythos.objects == {"Idol": (0, 3)}
    assert told(table).endswith("Idol: Signal echo.")


def test_a_scene_that_is_given_up_is_lost_and_the_operation_goes_on():
    table = scene(campaign=keys(), stage={"goal": {"objectives": ["Get in"]}})
    table.gm.act("abandon_scene")
    assert (table.gm.view.result, table.gm.view.outcome) == ("lost", "")


def test_a_secret_token_is_revealed_as_it_is():
    table = scene(foes=[foe(secret=True)])
    for condition in ("prone", "slowed"):
        put(table, "guard", condition)
    table.gm.act("end_effect", effect="Prone")
    table.gm.act("reveal")
    assert [tag.name for tag in table.seat("mara").view.cards["guard"].tags] == ["Slowed"]


def test_a_derived_number_shows_its_working_and_the_gm_can_set_it():
    table = scene([operator(speed=7, power=2)])
    table.gm.act("harm", character="mara", injury="leg-fracture")
    numbers = table.seat("mara").view.cards["mara"].sheet.numbers
    assert {id: str(number) for id, (_, number) in numbers.items()} == {
        "maximum": "17 Gunslinger",
        "armor-tier": "1 for the echelon of Level 1",
        "speed": "7 printed - 2 Leg fracture - 3 Slowed",
        "stability": "0",
        "recoveries": "3 Gunslinger + 2 Power",
        "recovery-value": "5 as a third of 17",
    }
    table.gm.act("set_value", path="characters.mara.overrides.speed", value=9)
    assert table.gm.view.cards["mara"].sheet.speed == 9
    table.gm.act("remove_value", path="characters.mara.overrides.speed")
    assert table.gm.view.cards["mara"].sheet.speed == 2
