import re
from random import Random

import pytest

import nightdeck
from nightdeck.content.shipped import shipped
from nightdeck.engine import bots
from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    allowed,
    attacks,
    derived,
    does,
    fight,
    heard,
    injuries,
    minions,
    nemesis,
    next_turn,
    offers,
    pc,
    rival,
    rolls,
    run,
    runner,
    scene,
    secret_ones,
    server,
    skill_pool,
    sysop,
    the,
)


def reinforced():
    table = fight(pc(), rival(), reserves=[minions("Patrol")])
    next_turn(table, "kade")
    next_turn(table, "kade")
    table.gm.act("bring_in", reserve="patrol", members=2)
    return table


def test_two_guards_join_in_round_three_and_the_order_stands():
    table = reinforced()

    assert (table.state.round, the(table, "patrol").members) == (3, 2)
    assert [slot.rolled_by for slot in table.state.slots] == ["kade", "guard", "patrol"]
    assert allowed(table, "kade", "attack", target="patrol")
    next_turn(table, "patrol")
    assert table.state.round == 3


def test_a_reserve_can_be_brought_in_again_under_a_new_name():
    table = reinforced()

    table.gm.act("bring_in", reserve="patrol")

    assert (the(table, "patrol-2").name, the(table, "patrol-2").members) == ("Patrol 2", 3)


def test_a_latecomers_initiative_counts_from_the_next_round():
    table = reinforced()

    table.gm.act("roll_for_slot", character="patrol")
    rolls(table, "3 successes")
    assert table.state.slots[-1].rolled_by == "patrol"

    next_turn(table, "kade")
    assert table.state.slots[0].rolled_by == "patrol"


def test_leaving_mid_turn_passes_the_turn_on_and_returning_gets_it_back():
    table = fight(pc(engaged_with="Guard"), pc("Doc"), rival())

    table.gm.act("leave", character="kade")
    assert allowed(table, "doc", "take_turn")
    assert not offers(table, "guard", "attack", target="kade")

    table.gm.act("leave", character="kade")
    next_turn(table, "kade")
    assert (table.state.round, table.state.engagements) == (2, [])


def test_someone_who_missed_initiative_gets_a_slot_on_returning():
    table = scene(pc(), pc("Doc"), rival())
    table.gm.act("leave", character="doc")
    table.gm.act("roll_initiative")
    table.gm.rolls("nothing")
    table.gm.rolls("nothing")

    table.gm.act("leave", character="doc")

    assert [slot.rolled_by for slot in table.state.slots] == ["kade", "guard", "doc"]


def test_revealing_a_secret_adversary_makes_them_a_target():
    table = fight(pc(), rival(secret=True))
    assert not offers(table, "kade", "attack")

    table.gm.act("reveal", character="guard")

    assert allowed(table, "kade", "attack", target="guard")


def test_a_condition_goes_on_and_comes_off():
    table = scene()

    table.gm.act("set_condition", character="kade", condition="disoriented")
    assert skill_pool(table, "cool") == pool("2a2d1s")

    table.gm.act("set_condition", character="kade", condition="disoriented")
    assert skill_pool(table, "cool") == pool("2a2d")


def test_an_injury_can_be_given_and_taken_away():
    table = scene()
    table.gm.act("injure", character="kade", injury="compromised")
    assert injuries(table, "kade") == ["compromised"]

    table.gm.act("remove_value", path="characters.kade.injuries.0")

    assert skill_pool(table, "cool") == pool("2a2d")


def test_a_derived_number_shows_its_sum_and_takes_an_override():
    table = fight(pc(), rival(armor="light-body-armor"))
    assert str(table.gm.view.cards["guard"].sheet.derived["soak"]) == "2 Brawn + 2 Light Body Armor"

    table.gm.edit("characters.guard.overrides.soak", 6)
    attacks(table, "1 success")

    assert (derived(table, "guard", "soak"), the(table, "guard").wounds) == (6, 1)


@pytest.mark.parametrize(
    ("path", "value", "action", "arguments"),
    [
        ("story_points.opposition", 999, "spend_story_point", {}),
        ("characters.kade.doses", 999, "painkiller", {}),
        ("characters.kade.turn.maneuvers_taken", 999, "aim", {}),
        ("characters.guard.zone", -99, "move", {"way": "away"}),
    ],
)
def test_play_goes_on_from_a_value_set_to_its_limit(path, value, action, arguments):
    table = fight(pc(wounds=1, painkillers=1), rival())
    table.gm.edit("characters.kade.zone", -99)
    table.gm.edit(path, value)

    table.gm.force(action, "kade", arguments)

    assert table.copy().state == table.state


def test_wounds_stay_within_what_a_save_can_hold():
    table = fight(pc(), rival(wound_threshold=999, wounds=999))

    attacks(table, "1 success")

    assert table.copy().state.characters["guard"].wounds == 999


@pytest.mark.parametrize("seed", range(3))
def test_whatever_the_gm_waives_the_table_plays_on_and_reloads(seed):
    table, random = nightdeck.load("beanstalk/first-night", seed=seed), Random(seed)

    for _ in range(150):
        who = random.choice(list(table.gm.pieces))
        if table.gm.busy or random.random() < 0.3:
            bots.move(table, random)
            continue
        by_name = {}
        for offer in table.gm.offers(who):
            if not getattr(offer.kind, "needs_input", False):
                by_name.setdefault(offer.name, []).append(offer)
        offer = random.choice(random.choice(list(by_name.values())))
        table.gm.force(offer.name, who, offer.targets)

    assert table.copy().state == table.state


def test_the_gm_can_play_for_someone_with_no_phone():
    table = fight()

    table.gm.act("attack", "kade", weapon="pistol")
    table.gm.rolls("2 successes, 1 advantage")
    table.gm.skip()
    does(table, "kade", "end_turn")

    assert the(table, "guard").wounds == 6


def test_another_like_one_in_the_scene_comes_unharmed_and_three_strong():
    table = fight(pc(), minions(members=1, wounds=2))
    table.gm.act("bring_another", character="guard")
    newcomer = table.state.characters["guard-2"]
    assert (newcomer.name, newcomer.members, newcomer.wounds) == ("Guard 2", 3, 0)
    assert len(table.seat("kade").view.slots) == 3


def test_an_adversary_brought_in_by_mistake_is_removed_with_its_slot():
    table = reinforced()
    table.gm.act("remove", character="patrol")

    assert list(table.state.characters) == ["kade", "guard"]
    assert [slot.rolled_by for slot in table.state.slots] == ["kade", "guard"]


def test_one_removed_in_its_own_turn_leaves_and_can_be_cleared_away_next_round():
    table = fight(pc(), rival(engaged_with="Kade"), rival("Porter"))
    next_turn(table, "guard")
    table.gm.act("remove", character="guard")
    assert the(table, "guard").left

    next_turn(table, "porter")
    next_turn(table, "kade")
    table.gm.act("remove", character="guard")
    assert (list(table.state.characters), table.state.engagements) == (["kade", "porter"], [])


@pytest.mark.parametrize("scenario", [each.id for each in shipped("beanstalk")])
@pytest.mark.parametrize("moves", [0, 25, 60])
def test_play_goes_on_when_every_adversary_is_removed(scenario, moves):
    table, random = nightdeck.load(scenario, seed=moves), Random(moves)
    for _ in range(moves):
        bots.move(table, random)
    while table.gm.busy:
        bots.move(table, random)

    for id in [offer.targets["character"] for offer in table.gm.offers() if offer.name == "remove"]:
        table.gm.act("remove", character=id)
        assert id not in table.seat(next(iter(table.seats))).view.cards
        assert repr(table.gm.view)
    for _ in range(10):
        bots.move(table, random)
    assert table.copy().state == table.state


def test_an_open_newcomer_is_named_as_though_there_were_no_secret_namesake():
    lurker = rival("Guard", secret=True)
    tables = [fight(pc(), rival("Porter"), *more, reserves=[rival()]) for more in ([], [lurker])]
    for table in tables:
        table.gm.act("bring_in", reserve="guard")
        table.gm.act("bring_in", reserve="guard")

    without, with_one = (table.seat("kade") for table in tables)
    assert [card.name for card in with_one.view.cards.values()][2:] == ["Guard", "Guard 2"]
    assert (repr(with_one.view), heard(with_one)) == (repr(without.view), heard(without))
    assert re.fullmatch("Guard [A-Z][0-9]+", secret_ones(tables[1])[0].name)


@pytest.mark.parametrize("reserve", [rival(), rival(secret=True), minions()])
def test_a_revealed_newcomers_name_does_not_count_those_who_are_still_secret(reserve):
    table = fight(pc(), rival("Porter"), reserves=[reserve])
    for _ in range(3):
        table.gm.act("bring_in", reserve="guard", secretly=True)

    names = {guard.name for guard in secret_ones(table)}
    assert len(names) == 3
    assert all(re.fullmatch("Guard [A-Z][0-9]+", name) for name in names)


def test_a_secret_nemesis_keeps_their_own_name():
    table = fight(pc(), rival(), reserves=[nemesis("Vance")])
    table.gm.act("bring_in", reserve="vance", secretly=True)

    assert [boss.name for boss in secret_ones(table)] == ["Vance"]


def test_a_new_server_is_named_as_though_there_were_no_secret_namesake():
    without, with_one = scene(runner(), rival()), scene(runner(), rival())
    with_one.gm.act("add_server", difficulty=0)
    (id,) = with_one.state.systems
    prize = next(iter(with_one.state.systems[id].subsystems))
    with_one.gm.act("place_entry", on=f"{id}/{prize}", entry="goal/")
    with_one.gm.edit(f"systems.{id}.secret", True)
    for table in (without, with_one):
        table.gm.act("add_server", difficulty=0)

    assert with_one.seat("juno").view.systems == without.seat("juno").view.systems
    hidden, _ = with_one.state.systems.values()
    assert (hidden.secret, with_one.state.goal.commands) == (True, [(hidden.id, prize)])


def test_a_secret_character_who_makes_way_keeps_their_slot_their_post_and_their_timers():
    table = run(server(), runner(), sysop(), reserves=[rival("Moth")])
    table.gm.act("set_condition", character="moth", condition="disoriented", rounds=1)

    table.gm.act("bring_in", reserve="moth")

    (moth,) = secret_ones(table)
    assert [slot.rolled_by for slot in table.state.slots] == ["juno", moth.id, "moth"]
    assert table.state.systems["server"].sysops == [moth.id]
    assert moth.effects[0].timer.of == moth.id
    assert table.copy().state == table.state


def test_a_ready_sysop_goes_on_duty_and_off_it_unknown_to_the_runner():
    table = run(server(), runner(), rival())
    table.gm.act("add_ready", adversary="night-shift-sysop", to="secretly")
    before = heard(table.seat("juno"))
    (duty,) = [offer for offer in table.gm.offers() if offer.name == "set_duty"]
    (newcomer,) = secret_ones(table)
    assert duty.label == f"Put {newcomer.name} on duty at Server"

    table.gm.act("set_duty")
    assert offers(table, newcomer.id, "sweep")
    table.gm.act("set_duty")

    assert (table.state.systems["server"].sysops, heard(table.seat("juno"))) == ([], before)


def test_a_copy_of_a_disarmed_adversary_arrives_armed():
    table = fight()
    attacks(table, "1 failure, 2 triumph, 3 advantage", "destroy-pistol", "disarm-pistol")

    table.gm.act("bring_another", character="guard")

    pistol = the(table, "guard-2").weapons["pistol"]
    assert (pistol.in_hand, pistol.wear) == (True, 0)
