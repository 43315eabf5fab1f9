"""What the next scene keeps of this one."""

import nightdeck
from nightdeck.engine.table import Table
from nightdeck.games.aetherfall.game import GAME
from tests.games.aetherfall.tables import scene, track

PAIR = [{"name": "Kael"}, {"name": "Sera"}]


def then(table, following):
    table.gm.next_scene(following.state)
    return table.state


def test_an_npc_whom_the_party_never_met_has_the_new_scenes_disposition():
    table = scene(finch={"secret": True, "disposition": "allied"})
    following = then(table, scene(finch={"disposition": "hostile"}))

    assert following.characters["finch"].disposition == "hostile"


def test_an_npc_is_remembered_by_the_name_that_they_last_had():
    table = scene(npcs=[{"name": "Stranger", "disposition": "allied"}])
    table.gm.edit("characters.stranger.name", "Finch")
    following = then(table, scene(npcs=[{"name": "Finch"}, {"name": "Stranger"}]))

    dispositions = [following.characters[id].disposition for id in ("finch", "stranger")]
    assert dispositions == ["allied", "neutral"]


def test_each_takes_the_place_of_their_namesake_or_else_of_the_first():
    table = scene(party=[*PAIR, {"name": "Marsh"}])
    party = [
        {"name": "Kael", "vehicle": "horse"},
        {"name": "Sera", "zone": "Barrow", "vehicle": "airship"},
    ]
    following = then(table, scene(party=party, track={"against": ["Finch"], "party": ["Kael"]}))

    assert [(each.zone, each.vehicle) for each in following.party()] == [
        ("street", "horse"),
        ("barrow", "airship"),
        ("street", "horse"),
    ]
    assert list(track(table).lanes) == ["kael", "marsh", "finch"]
    assert table.seat("sera").view.zones["barrow"].gauge.net == 3


def test_somebody_is_on_the_track_even_if_the_party_is_not_the_scenarios():
    table = scene(party=[{"name": "Marsh"}])
    then(table, scene(party=PAIR, track={"against": ["Finch"], "party": ["Sera"]}))

    assert list(track(table).lanes) == ["marsh", "finch"]


def test_an_empty_campaign_takes_a_scenarios_society_along_with_its_party():
    table = Table.start(GAME, GAME.empty_campaign("Ours"))

    assert then(table, nightdeck.load("aetherfall/haunted-house")).society.patron == "Lord Ashton"


def test_a_society_that_is_set_up_before_its_members_stays():
    table = Table.start(GAME, GAME.empty_campaign("Ours"))
    table.gm.edit("society.patron", "The Guild")

    assert then(table, nightdeck.load("aetherfall/haunted-house")).society.patron == "The Guild"
