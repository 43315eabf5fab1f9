import pytest

from nightdeck.errors import BadInput, Objection
from tests.games.aetherfall.tables import (
    asked,
    chances,
    declare,
    due,
    fight,
    net,
    rolls,
    scene,
    told,
    track,
)

AWAY, TOWARD = ("sprint", {"way": "farther"}), ("sprint", {"way": "closer"})


def armed(weapon):
    return {"weapons": [weapon], "targets": {"firearms": 60}}


def attack(weapon):
    return "attack", {"weapon": weapon}


def shot(weapon, *dice, **keys):
    table = scene(kael=armed(weapon), **keys)
    table.seat("kael").act("attack", weapon=weapon)
    rolls(table, *dice)
    return table


@pytest.mark.parametrize(
    ("weapon", "speed", "reliability"),
    [
        *(("holdout", 2, 95), ("revolver", 3, 95), ("semi-auto", 3, 85), ("heavy-pistol", 4, 90)),
        *(("rifle", 6, 95), ("shotgun", 4, 95), ("submachine-gun", 5, 70), ("unarmed", 2, None)),
    ],
)
def test_each_weapons_speed_and_reliability(weapon, speed, reliability):
    table = fight(kael=armed(weapon), gap="close")
    declare(table, attack(weapon))
    assert due(table)["kael"] == speed
    assert table.gm.view.sheets["kael"].weapons[weapon].reliability == reliability


@pytest.mark.parametrize(("gap", "target"), [("near", 60), ("far", 50), ("distant", 40)])
def test_range_hinders_a_shot(gap, target):
    offers = fight(kael=armed("rifle"), gap=gap).seat("kael").actions["attack"]
    assert 100 * offers[0].check.chances[0][1] == target


@pytest.mark.parametrize(("weapon", "gap"), [("revolver", "distant"), ("knife", "near")])
def test_a_weapon_reaches_only_so_far(weapon, gap):
    with pytest.raises(Objection, match="It reaches"):
        declare(fight(kael=armed(weapon), gap=gap), attack(weapon))


def test_damage_is_typed_in_and_a_slip_loses_nothing():
    table = shot("revolver", 95, 60)
    with pytest.raises(BadInput, match="whole number"):
        table.seat("kael").chooses("typed", "lots")
    table.seat("kael").chooses("typed", "17")
    assert table.state.characters["finch"].wounds == 17
    assert table.seat("kael").view.cards["finch"].meters == []


@pytest.mark.parametrize(("baseline", "percent"), [(5, 85), (-3, 100), (50, 0)])
def test_the_zone_moves_reliability_both_ways(baseline, percent):
    assert chances(shot("revolver", baseline=baseline))["Success"] == percent


@pytest.mark.parametrize(
    ("weapon", "dice", "fault", "wounds"),
    [
        ("revolver", [5], "", 0),
        ("revolver", [6], "jammed", 0),
        ("revolver", [8], "", 0),
        ("revolver", [9], "broken", 0),
        ("revolver", [10, 4], "destroyed", 4),
        ("arc-pistol", [5], "jammed", 0),
        ("sparker", [8, 1], "destroyed", 1),
    ],
)
def test_malfunctions(weapon, dice, fault, wounds):
    own = {"weapon": [{"name": "Sparker", "like": "arc-pistol", "unstable": True}]}
    table = shot(weapon, 96, *dice, own=own)
    assert table.gm.view.sheets["kael"].weapons[weapon].fault == fault
    assert (table.state.characters["kael"].wounds, net(table), table.gm.busy) == (wounds, 0, False)


def test_a_jam_has_to_be_cleared():
    table = shot("revolver", 96, 7)
    with pytest.raises(Objection, match="Clear it"):
        declare(table, attack("revolver"))
    declare(table, "clear_jam")
    declare(table, attack("revolver"))
    assert asked(table) == "Reliability of the Revolver"


@pytest.mark.parametrize(("weapon", "shift"), [("revolver", 0), ("arc-pistol", -1)])
def test_only_an_exotic_shot_shifts_the_zone_hit_or_miss(weapon, shift):
    assert net(shot(weapon, 10, 99)) == shift


def test_two_who_close_meet_and_one_who_follows_keeps_up():
    table = fight()
    declare(table, TOWARD, TOWARD)
    assert track(table).gap_name == "Close"
    declare(table, AWAY, TOWARD)
    assert track(table).gap_name == "Close"


def test_blows_that_began_together_both_land():
    table = fight(gap="close", finch={"wounds": 27})
    declare(table, attack("unarmed"), attack("unarmed"))
    rolls(table, 1, 1, 1, 3)
    assert (table.outcome, table.state.characters["kael"].wounds) == ("won", 3)


def test_a_blow_that_began_earlier_comes_first():
    table = fight(gap="close", kael=armed("heavy-pistol"), finch={"wounds": 27})
    declare(table, attack("heavy-pistol"), attack("unarmed"))
    rolls(table, 99)
    declare(table, finch=attack("unarmed"))
    rolls(table, 10, 10, 2)
    assert (table.outcome, table.gm.busy) == ("won", False)


def test_going_past_distant_is_flight():
    table = fight(gap="distant", finch=armed("rifle"))
    declare(table, AWAY, attack("rifle"))
    assert "Kael flees the fight." in told(table)
    assert table.outcome == "lost"


def test_a_shot_at_somebody_who_has_been_taken_out_comes_to_nothing():
    table = scene(
        kael=armed("holdout"), npcs=[{"name": "Finch"}, {"name": "Thug", "disposition": "hostile"}]
    )
    table.gm.act("start_fight", npc="finch")
    table.gm.act("attack", "kael", target="thug", weapon="holdout")
    table.gm.act("send_away", character="thug")
    declare(table, finch=TOWARD)
    assert "Holdout at Thug comes to nothing." in told(table)


@pytest.mark.parametrize("action", ["attack", "set_up"])
def test_whoever_walks_in_on_a_fight_cannot_act_outside_its_counts(action):
    cage = {"name": "Cage", "drawback": "Loud.", "setup": 10}
    table = scene(party=[{"name": "Kael"}, {"name": "Sera", "zone": "Barrow", "devices": [cage]}])
    table.gm.act("start_fight", npc="finch")
    table.seat("sera").act("go", zone="street")
    with pytest.raises(Objection, match="counts"):
        table.seat("sera").act(action)


def test_something_that_the_gm_narrates_takes_its_counts_on_the_track():
    table = fight()
    declare(table, kael=("improvise", {"what": "Bar the door", "counts": 2}), finch="improvise")
    assert (track(table).count, track(table).declaring) == (1, ["finch"])

    declare(table, finch=("sprint", {"way": "closer"}))
    assert (track(table).count, track(table).declaring) == (2, ["kael"])
    assert "Kael finishes: Bar the door." in told(table, "kael")


def test_the_track_says_what_is_being_rolled_for():
    table = fight(gap="close")
    declare(table, kael="attack", finch=("improvise", {"counts": 9}))
    assert track(table).lanes["kael"].resolving == "Unarmed at Finch"

    rolls(table, 99)
    assert track(table).lanes["kael"].resolving == ""


def test_somebody_who_backs_off_to_distant_has_not_fled():
    table = fight(gap="far", finch=armed("rifle"))
    declare(table, AWAY, attack("rifle"))

    assert (table.gm.view.track.gap_name, table.outcome) == ("Distant", None)
