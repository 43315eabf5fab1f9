import pytest

from nightdeck.errors import Impossible, Objection
from tests.games.cybersteel.tables import (
    TIERS,
    act,
    asked,
    channel_safely,
    edges,
    fight,
    foe,
    hit,
    next_round,
    offer,
    operator,
    place,
    put,
    row,
    who,
)


def shove(table, tier, choice="push"):
    act(table, "mara", "shove", target="guard")
    table.gm.rolls(d10=TIERS[tier])
    if tier == 3:
        table.seat("mara").chooses(choice)


@pytest.mark.parametrize(
    ("tier", "stability", "end"),
    [(1, 0, "E3"), (1, 1, "D3"), (2, 0, "F3"), (2, 1, "E3"), (3, 1, "G3"), (3, 4, "D3")],
)
def test_a_shove_pushes_by_tier_less_stability(tier, stability, end):
    table = fight(foes=[foe(at="D3", stability=stability)])
    shove(table, tier)
    assert (place(table, "guard"), asked(table)) == (end, [])


def test_a_tier_3_shove_can_knock_prone_instead():
    table = fight(foes=[foe(at="D3")])
    shove(table, 3, "prone")
    assert (place(table, "guard"), who(table, "guard").has("prone")) == ("D3", True)


@pytest.mark.parametrize("action", ["shove", "grab"])
@pytest.mark.parametrize(("size", "refused"), [("large", False), ("huge", True)])
def test_neither_works_on_something_two_sizes_larger(action, size, refused):
    table = fight(foes=[foe(at="D3", size=size)])
    assert bool(offer(table, "mara", action).refusal) == refused


def test_something_two_sizes_larger_ignores_forced_movement():
    table = fight([operator(weapons=["sledgehammer"])], [foe(at="D3", size="huge")])
    hit(table, tier=3)
    assert place(table, "guard") == "D3"


@pytest.mark.parametrize(("rulings", "harm"), [([], 0), (["collision"], 3 + 2)])
def test_a_push_stops_short_of_a_wall(rulings, harm):
    table = fight(foes=[foe(at="D3")], rows=row(".....#"), rulings=rulings)
    shove(table, 3)
    assert (place(table, "guard"), who(table, "guard").harm) == ("E3", harm)


@pytest.mark.parametrize(("rulings", "harm"), [([], 0), (["collision"], 2)])
def test_a_push_stops_short_of_another_combatant(rulings, harm):
    table = fight(None, [foe(at="D3"), foe("Other", at="G3")], rulings=rulings)
    shove(table, 3)
    assert place(table, "guard") == "F3"
    assert (who(table, "guard").harm, who(table, "other").harm) == (harm, harm)


@pytest.mark.parametrize(("symbol", "end", "harm"), [("!", "H3", 3), ("v", "F3", 2 * 3 - 1)])
def test_being_pushed_through_a_hazard_or_over_a_drop(symbol, end, harm):
    table = fight(foes=[foe(at="D3", reflex=1)], rows=row(f".....{symbol}"))
    shove(table, 3)
    assert (place(table, "guard"), who(table, "guard").harm) == (end, harm)


@pytest.mark.parametrize(
    ("condition", "rulings", "end"),
    [
        ("immobilized", [], "F3"),
        ("immobilized", ["immobilized-forced"], "D3"),
        ("grabbed", [], "D3"),
        ("restrained", [], "D3"),
    ],
)
def test_who_can_be_moved(condition, rulings, end):
    table = fight(foes=[foe(at="D3")], rulings=rulings)
    put(table, "guard", condition)
    shove(table, 2)
    assert place(table, "guard") == end


def test_a_pull_stops_adjacent():
    table = fight([operator(talents=["hook-and-chain"])], [foe(at="F3")], rulings=["collision"])
    act(table, "mara", "use_talent")
    table.gm.rolls(d10=TIERS[3])
    assert (place(table, "guard"), who(table, "mara").harm) == ("D3", 0)


def test_a_slide_goes_where_its_user_says():
    table = fight([operator(talents=["kinetic-lash"])])
    act(table, "mara", "use_talent")
    channel_safely(table)
    table.gm.rolls(d10=TIERS[2])
    table.seat("mara").chooses("south-east")
    assert place(table, "guard") == "I5"


def test_with_no_map_a_push_changes_the_stated_range():
    table = fight(rows=None)
    act(table, "mara", "state_range", hexes=1)
    shove(table, 2)
    assert table.seat("mara").view.cards["guard"].range == 3


@pytest.mark.parametrize(
    ("tier", "stability", "held"),
    [(1, 0, True), (1, 1, False), (2, 1, True), (2, 2, False), (3, 9, True)],
)
def test_what_each_tier_can_grab(tier, stability, held):
    table = fight(foes=[foe(at="D3", stability=stability)])
    act(table, "mara", "grab")
    table.gm.rolls(d10=TIERS[tier])
    assert who(table, "guard").has("grabbed") == held


@pytest.mark.parametrize(("action", "arguments"), [("release", {}), ("move", {"to": "A3"})])
def test_a_grab_ends_on_release_or_separation(action, arguments):
    table = fight(foes=[foe(at="D3", weapons=[])])
    act(table, "mara", "grab")
    table.gm.rolls(d10=TIERS[3])
    act(table, "mara", action, **arguments)
    assert not who(table, "guard").has("grabbed")


def aided():
    table = fight([operator(), operator("Tarek")], [foe(), foe("Other", at="H5")])
    act(table, "mara", "aid_attack", target="guard")
    table.seat("mara").chooses("tarek")
    return table


def test_aid_is_for_one_attack_by_one_ally_on_one_enemy():
    table = aided()
    assert edges(table, "tarek", target="other") == {}
    hit(table, "tarek", "other")
    assert edges(table, "tarek", target="guard") == {"Aid from Mara": 1}
    hit(table, "tarek", "guard")
    assert edges(table, "tarek", target="guard") == {}


def test_aid_runs_out_as_the_helpers_next_turn_starts():
    table = aided()
    next_round(table, "tarek")
    assert edges(table, "tarek", target="guard")
    table.gm.force("take_turn", "mara")
    assert not edges(table, "tarek", target="guard")


def test_defend_lasts_until_the_next_turn_starts():
    table = fight()
    act(table, "mara", "defend")
    next_round(table, "guard")
    assert edges(table, "guard") == {"Target: Defend": -1}
    table.gm.force("take_turn", "mara")
    assert edges(table, "guard") == {}


def test_nobody_hides_in_open_view():
    assert "open view of Guard" in offer(fight(), "mara", "hide").refusal


def test_subsonic_rounds_help_to_hide():
    sneak = operator(skills={"shadowing": 50}, ammunition={"service-pistol": "subsonic"})
    table = fight([sneak], rows=row("...o"))
    act(table, "mara", "hide")
    table.seat("mara").rolls("53")
    with pytest.raises(Objection, match="Mara is Hidden"):
        act(table, "guard", "attack", weapon="service-pistol")


def hidden_guard():
    table = fight([operator(), operator("Tarek")], rows=row("......oo"), first="guard")
    table.gm.force("hide", "guard")
    table.gm.rolls("1")
    return table


def test_a_hidden_enemy_has_no_token_and_cannot_be_named():
    table = hidden_guard()
    card = table.seat("mara").view.cards["guard"]
    assert (card.hexes, card.range) == ([], None)
    with pytest.raises(Impossible):
        act(table, "mara", "attack", target="guard")


def test_detecting_reveals_to_the_searcher_alone():
    table = hidden_guard()
    table.gm.force("take_turn", "mara")
    act(table, "mara", "search")
    table.seat("mara").rolls("20")
    assert table.seat("mara").view.cards["guard"].hexes == ["H3"]
    assert offer(table, "mara", "attack")
    assert table.seat("tarek").view.cards["guard"].hexes == []


def test_attacking_or_coming_into_the_open_ends_hidden():
    for slip in (lambda t: hit(t, "guard", "mara"), lambda t: act(t, "guard", "move", to="H5")):
        table = hidden_guard()
        slip(table)
        assert table.seat("tarek").view.cards["guard"].hexes


def test_an_area_catches_the_hidden():
    table = fight([operator(talents=["frag-grenade"])])
    put(table, "guard", "hidden")
    act(table, "mara", "use_area", at="G3")
    assert "catches Guard" in asked(table)[0]


def test_one_far_enemy_with_an_open_view_spoils_hiding_from_a_crowd_behind_a_wall():
    rows = ["..#" + "." * 11] * 7
    crowd = [foe(f"Thug {n}", f"{'DE'[n % 2]}{1 + n // 2}") for n in range(8)]
    unwatched = fight(foes=crowd, rows=rows, entry=["A1"])
    watched = fight(foes=[*crowd, foe("Lookout", "A7")], rows=rows, entry=["A1"])

    assert not offer(unwatched, "mara", "hide").refusal
    assert "in open view of Lookout" in offer(watched, "mara", "hide").refusal
