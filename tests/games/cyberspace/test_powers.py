"""Each power, cast by a nanomancer at -1: a 5 succeeds, and a 9 has a raise."""

import pytest

from nightdeck.errors import BadInput
from nightdeck.games.cyberspace import sheet
from nightdeck.games.cyberspace.state import Spell
from tests.games.cyberspace.tables import hacker, inside

ICE = {"name": "Ice", "at": ["Hub"], "copies": 0}


def caster(*programs, **entry):
    usual = {"arcane": "nanomancy", "skills": {"Nanomancy": 8}, "power_points": 20}
    return hacker(programs=list(programs), **usual | entry)


def beside_ice(*programs, ice=None, count=1, **scene):
    """Bo's card comes next, so the ICE, of Parry 6 and Toughness 5, does not act."""
    design = ICE | {"at": ["Hub"] * count} | (ice or {})
    play = inside(caster(*programs), hacker("Bo"), ice=[design], **scene)
    play.gm("put", target="bo", node="port")
    play.edit("personas.ada.session.challenged", True)
    return play


@pytest.mark.parametrize(
    ("art", "penalty"), [("nanomancy", -1), ("psionics", -2), ("weird-science", -2)]
)
def test_casting_takes_points_and_every_network_modifier(art, penalty):
    play = inside(caster("armour", arcane=art, skills={art: 8}), session={"suspended": True})
    play.do("ada", "cast", "Cast: 5")
    assert play.sums["Cast"] == {"Casting in cyberspace": penalty, "Suspended": -2}
    assert (play.ada.power_points, play.run.spells) == (18, [])


@pytest.mark.parametrize("power", ["beast-friend", "fly", "telekinesis"])
def test_three_powers_have_no_use(power):
    with pytest.raises(BadInput, match="no use in cyberspace"):
        inside(caster(power))


def test_a_power_lasts_three_of_its_casters_cards_unless_kept_up():
    play = inside(caster("armour"))
    play.do("ada", "cast", "Cast: 5")
    play.next_round()
    play.next_round()
    play.do("ada", "maintain")
    play.next_round()
    assert (sheet.toughness(play.run, play.ada).value, play.ada.power_points) == (8, 17)
    play.next_round()
    assert sheet.toughness(play.run, play.ada).value == 6


def test_a_power_choke_shares_out_its_points():
    choke = {"Gate": {"type": "s", "trap": "power-choke", "rating": 3}}
    play = inside(caster("armour"), caster("armour", name="Bo"), at="core", nodes=choke)
    play.do("ada", "cast", "Cast: 5", target="ada")
    play.do("bo", "cast", target="bo")
    assert (play["bo"].power_points, play.view().nodes["gate"].trap) == (20, True)


@pytest.mark.parametrize(
    ("power", "number", "value"),
    [("armour", "toughness", 10), ("deflection", "parry", 10), ("invisibility", "parry", 12)],
)
def test_powers_that_defend(power, number, value):
    play = inside(caster(power))
    play.do("ada", "cast", "Cast: 9")
    assert play.view().numbers("ada")[number].value == value


@pytest.mark.parametrize(
    ("power", "action", "adds"),
    [("light", "search", {"Light": 2}), ("speak-language", "decrypt", {"Speak Language": 2})],
)
def test_powers_that_add_to_a_roll(power, action, adds):
    play = inside(caster(power), data=[{"name": "Files", "at": "Hub", "encryption": 6}])
    play.do("ada", "cast", "Cast: 9")
    assert play.adds("ada", action) == adds


def test_smite_adds_to_damage():
    play = beside_ice("smite")
    play.do("ada", "cast", "Cast: 5")
    play.table.gm.force("attack", "ada")
    play.table.gm.rolls("7")
    assert ("Smite", "+2") in [(p.source, p.effect) for p in play.table.gm.prompts[0].check.parts]


@pytest.mark.parametrize(("greater", "points", "slots"), [(False, 19, 6), (True, 18, 7)])
def test_bolt_must_meet_parry(greater, points, slots):
    play = beside_ice({"kind": "bolt", "greater": greater})
    play.do("ada", "cast", "Cast: 7", "Damage: 5")
    assert (play["ice-1"].shaken, play.ada.power_points) == (True, points)
    assert play.view().consoles["ada"].slots_used == slots


def test_blast_hits_all_who_are_outside_the_group():
    play = beside_ice("blast", count=2)
    play.gm("put", target="bo", node="hub")
    play.do("ada", "cast", "Cast: 7", "Damage: 7", "Damage: 5", "Damage: 2")
    assert [play[id].shaken for id in ("bo", "ice-1", "ice-2")] == [True, True, False]


def test_burst_takes_one_more_foe_for_a_raise_and_agility_avoids_it():
    play = beside_ice("burst", count=3)
    play.do("ada", "cast", "Cast: 9", "Avoid: 8", "Avoid: 7", "Damage: 5", target="ice-1")
    assert [ice.shaken for ice in play.run.running()] == [False, True, False]


def test_boost_and_lower():
    play = beside_ice("boost-lower")
    play.do("ada", "cast_on_trait", "Cast: 9", target="ada", trait="notice")
    play.table.gm.force("cast_on_trait", "ada", {"target": "ice_1", "trait": "vigor"})
    for net in "5", "3":
        play.table.gm.rolls(net)
    assert (
        sheet.die(play.run, play.ada, "notice"),
        sheet.die(play.run, play["ice-1"], "vigor"),
    ) == (12, 4)


@pytest.mark.parametrize(
    ("power", "ice", "dice", "shaken"),
    [
        ("stun", {}, ["Resist Stun: 5"], True),
        ("fear", {}, ["Resist Fear: 5"], True),
        ("fear", {"powers": ["fearless"]}, [], False),
    ],
)
def test_stun_and_fear_are_harder_to_resist_after_a_raise(power, ice, dice, shaken):
    play = beside_ice(power, ice=ice)
    play.do("ada", "cast", "Cast: 9", *dice)
    assert play["ice-1"].shaken == shaken


def test_entangle_holds_a_foe_until_it_breaks_free():
    play = beside_ice("entangle")
    play.do("ada", "cast", "Cast: 5", "Agility: 3")
    play.gm("put", target="ada", node="store")
    play.gm("raise_alert", offender="ada")
    play.next_round("Break free: 3", "Break free: 4")
    assert (play["ice-1"].at, play.run.spells) == ("hub", [])


def test_barrier_keeps_ice_out_until_it_is_broken():
    play = beside_ice("barrier", ice={"at": ["Gate"]})
    play.do("ada", "cast", "Cast: 5")
    play.gm("raise_alert", offender="ada")
    play.next_round("Attack: 2", "Damage: 9", "Attack: 2", "Damage: 10")
    assert (play["ice-1"].at, play.run.spells) == ("gate", [])


@pytest.mark.parametrize(("power", "penalty"), [("invisibility", -4), ("obscure", -6)])
def test_ice_must_notice_somebody_who_is_concealed(power, penalty):
    play = beside_ice(power)
    play.do("ada", "cast", "Cast: 5")
    play.next_round("Search: 7", "Search: 7")
    assert play.sums["Search"] == {"Concealment": penalty}


def test_burrow_hides_and_passes_under_a_barrier():
    play = inside(caster("burrow"), nodes={"Hub": {"barrier": 10}})
    play.do("ada", "cast", "Cast: 5")
    assert play.ada.hidden
    play.do("ada", "move", node="gate")
    assert play.ada.at == "gate"


def test_shape_change_hides_and_helps_to_stay_so():
    play = inside(caster("shape-change"), alert=1)
    play.do("ada", "cast", "Cast: 5")
    play.next_round("Stay hidden: 3", "System: 5")
    assert play.ada.hidden


def test_detect_arcana_shows_a_ghost():
    play = beside_ice("detect-arcana", ice={"function": "ghost", "powers": ["ethereal"]})
    assert "ice_1" not in play.view().cards
    play.do("ada", "cast", "Cast: 5")
    assert "ice_1" in play.view().cards


def test_dispel_removes_a_security_lock_or_raises_an_alert():
    locked = [{"name": "Files", "at": "Hub", "lock": "wipe"}]
    play = inside(caster("dispel"), data=locked, session={"challenged": True})
    play.do("ada", "cast", "Cast: 3")
    play.do("ada", "cast", "Cast: 7", "System: 2")
    assert (play.alert, play.run.network.data["files"].lock) == (1, None)


def test_elemental_manipulation_frees_what_is_hardwired():
    play = inside(caster("elemental-manipulation"), nodes={"Hub": {"hardwired": True}})
    play.do("ada", "cast", "Cast: 5")
    network = play.run.network
    assert (network.nodes["hub"].hardwired, network.between("hub", "port").adjustable) == (
        False,
        True,
    )


def test_environmental_protection_cancels_a_strange_world():
    lounge = {"Gate": {"type": "vr", "strangeness": 4}}
    play = inside(
        caster("environmental-protection"), at="gate", nodes=lounge, session={"in_vr": True}
    )
    play.do("ada", "cast", "Cast: 9")
    assert play.table.seat("ada").preview(skill="hacking").parts == []


@pytest.mark.parametrize(("power", "infected"), [("healing", True), ("greater-healing", False)])
def test_healing(power, infected):
    play = inside(caster(power), hacker("Bo"))
    play.edit("personas.bo.wounds", 3)
    play.edit("personas.bo.infected", True)
    play.do("ada", "cast", "Cast: 13", target="bo")
    assert (play["bo"].wounds, play["bo"].infected) == (1, infected)


def test_puppet_gives_admin_rights_in_a_node():
    play = inside(caster("puppet"))
    play.do("ada", "cast", "Cast: 7", "System: 3")
    assert play.adds("ada", "report", node="store") == {"Admin": 1}


@pytest.mark.parametrize(("grade", "side"), [("ordinary", "party"), ("black", "opposition")])
def test_puppet_turns_ice_but_never_black_ice(grade, side):
    play = beside_ice("puppet", ice={"class": grade})
    play.do("ada", "cast", "Cast: 7", "Spirit: 3", target="ice-1")
    assert play.view().cards["ice_1"].side == side


def test_zombie_raises_ice_to_fight_its_own_kind():
    play = beside_ice("zombie", count=2)
    play.edit("ice.ice-1.wounds", 1)
    play.edit("ice.ice-2.paralysed", 9)
    play.do("ada", "cast", "Cast: 5")
    play.next_round("Attack Ice 2: 2", "Attack Ice 2: 2")
    assert play.view().cards["ice_1"].side == "party"


def test_quickness_adds_cards_and_speed_a_move():
    play = inside(caster("quickness", "speed"))
    play.do("ada", "cast", "Cast: 9", power="quickness")
    play.do("ada", "cast", "Cast: 5", power="speed")
    assert (len(play.view().cards["ada"].hand), play.view().consoles["ada"].moves) == (3, 2)


def test_teleport_reaches_only_what_has_been_visited_or_is_next_door():
    play = inside(caster("teleport"))
    assert play.offer("ada", "cast", target="node/core") is None
    for node in "core", "store":
        play.gm("put", target="ada", node=node)
    play.do("ada", "cast", "Cast: 5", target="node/core")
    assert play.ada.at == "store"
    play.do("ada", "cast", "Cast: 9", target="node/core")
    assert play.ada.at == "core"


def test_teleport_leaves_a_virtual_reality_behind():
    lounge = {"Gate": {"type": "vr"}}
    play = inside(caster("teleport"), at="gate", nodes=lounge, session={"in_vr": True})
    play.do("ada", "cast", "Cast: 5", "Leave: 4", target="node/hub")
    assert play.offer("ada", "move", node="store")


def test_teleport_is_a_move_that_a_barrier_stops():
    play = inside(caster("teleport"), nodes={"Hub": {"barrier": 10}}, session={"came_from": "port"})
    assert "Barrier" in play.offer("ada", "cast", target="node/gate").refusal
    assert not play.offer("ada", "cast", target="node/port").refusal


def beyond_a_barrier(**scene):
    """Ada has been to the Core, two links from the Hub, and the Gate between has a Barrier."""
    play = inside(caster("teleport"), nodes={"Gate": {"barrier": 10}}, **scene)
    for node in "core", "hub":
        play.gm("put", target="ada", node=node)
    return play


def test_teleport_does_not_pass_a_barrier_in_a_node_between():
    play = beyond_a_barrier()
    play.do("ada", "cast", "Cast: 9", target="node/core")
    assert play.ada.at == "hub"
    play.next_round()
    for node in "gate", "hub":
        play.gm("put", target="ada", node=node)
    assert "Barrier" in play.offer("ada", "cast", target="node/core").refusal
    assert not play.offer("ada", "cast", target="node/gate").refusal


def test_teleport_goes_round_a_barrier():
    play = beyond_a_barrier(links={"Cam-Core": {}})
    play.do("ada", "cast", "Cast: 9", target="node/core")
    assert (play.ada.at, play.ada.session.came_from) == ("core", "cam")


def test_teleport_does_not_free_the_entangled():
    play = inside(caster("teleport", "entangle"))
    play.run.spells = [Spell(power="entangle", rule="entangle", caster="ada", on="ada")]
    assert "entangled" in play.offer("ada", "cast", target="node/gate").refusal


def test_the_gms_own_power_works_as_its_model_does():
    play = inside(
        caster("Bulwark"), own={"power": [{"name": "Bulwark", "like": "armour", "amount": 3}]}
    )
    play.do("ada", "cast", "Cast: 5")
    assert sheet.toughness(play.run, play.ada).value == 9


def test_whoever_turned_ice_is_reported_for_the_ice_that_it_destroys():
    play = beside_ice("puppet", count=2)
    play.edit("ice.ice-2.paralysed", 9)
    play.do("ada", "cast", "Cast: 7", "Spirit: 3", target="ice-1")
    play.next_round("Attack Ice 2: 5", "Damage: 9")
    assert play.run.alert.log == ["Round 1: destroying ICE (Ada, in Hub)."]


def against_a_caster(power, at):
    sysop = caster(power) | {"name": "Sysop", "called_at": 1}
    play = inside(caster("teleport"), hacker("Bo"), administrators=[sysop], alert=1)
    play.edit("personas.sysop.by_hand", True)
    play.gm("put", target="sysop", node=at)
    return play


def test_a_hacker_sees_the_power_that_holds_them_but_not_whose_it_is():
    play = against_a_caster("entangle", "hub")
    play.do("sysop", "cast", "Cast: 9", "Agility: 1", target="ada")
    (tag,) = (tag for tag in play.view().cards["ada"].tags if tag.name == "Entangle")
    assert "Sysop" not in tag.detail


def test_the_other_sides_barrier_keeps_a_login_at_the_way_in():
    play = against_a_caster("barrier", "hub")
    play.do("ada", "jack_out")
    play.do("ada", "jack_in")
    play.do("sysop", "cast", "Cast: 9")
    play.do("ada", "log_in", "Log in: 5", "System: 1", mode="hacking")
    assert (play.ada.session.account, play.ada.at) == (True, "port")


@pytest.mark.parametrize("walled", ["hub", "gate"])
def test_the_other_sides_barrier_blocks_a_teleport_out_or_in(walled):
    play = against_a_caster("barrier", walled)
    play.do("sysop", "cast", "Cast: 9")
    play.do("ada", "cast", "Cast: 9", target="node/gate")
    assert play.ada.at == "hub"
