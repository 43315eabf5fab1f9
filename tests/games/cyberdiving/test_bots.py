"""The bots that a diver deploys."""

import pytest

from nightdeck import Objection
from tests.games.cyberdiving.sparring import (
    adds,
    duel,
    end_turns,
    face,
    feet_from_a,
    load,
    number,
    piece,
    rook,
    thrown,
)
from tests.games.cyberdiving.tables import asked, dive, diver, ice, on, program, rolls, row, told

FILES = {
    "kind": "file-cabinet",
    "name": "Files",
    "at": "A",
    "secret": False,
    "encryption": 0,
    "packets": 3,
}


def deployed(bot, rank, *programs, **scenario):
    table = dive(diver(program(bot, rank), *programs), **scenario)
    table.seat("kira").act("deploy", rank=rank)
    return table


def unleashed(bot, rank, kind="barrier", at="B", **scenario):
    """It is the bot's first turn."""
    table = dive(diver(program(bot, rank)), ice=[ice(kind, at)], **scenario)
    table.seat("kira").act("unleash", rank=rank, hunts=kind.removeprefix("greater-"))
    return end_turns(table, "kira", "kira")


def past_a_firewall(level, bot, rank):
    table = deployed(bot, rank, links=[{"from": "A", "to": "B", "firewall": level}])
    table.gm.act("put", target="kira", place="b")
    return end_turns(table, "kira")


def test_a_bot_takes_an_action_and_draws_its_rank_until_it_is_dismissed():
    table = deployed("repair-bot", 3)
    assert (piece(table, "kira").turn.actions, load(table), number(table, "stealth")) == (1, 3, 11)

    table.seat("kira").act("dismiss")

    assert (piece(table, "kira").turn.actions, load(table), table.state.bots) == (1, 0, {})


def test_a_bot_needs_spare_power():
    kira = dive(diver(program("ghost-bot", 2), on("shield"), deck="sony-avr")).seat("kira")

    with pytest.raises(Objection, match="needs 2 spare Power, and there is 1"):
        kira.act("deploy", rank=2)


def test_only_one_bot_of_a_type_is_active():
    own = {"bot": [{"name": "Wisp", "like": "ghost-bot"}]}
    table = dive(diver("ghost-bot", "wisp"), own=own)
    table.seat("kira").act("deploy", program="wisp")

    with pytest.raises(Objection, match="one bot of each type"):
        table.seat("kira").act("deploy", program="ghost-bot")


def test_a_bot_has_dodge_10_and_5_hp_a_rank():
    table, kira, rival = duel(
        diver(program("ghost-bot", 2)), rook("short-blade", skills={"melee": 0})
    )
    kira.act("deploy", rank=2)
    end_turns(table, "kira")

    rival.act("attack", target="kira/ghost-bot")
    assert not asked(rolls(table, "Short Blade", 9))
    rival.act("attack", target="kira/ghost-bot")
    rolls(table, "Short Blade", 10, "Damage", 7)

    assert (table.state.bots, load(table)) == ({}, 0)


def test_a_bot_vanishes_when_its_deck_is_stunned():
    table = deployed("ghost-bot", 1)

    table.gm.act("afflict", target="kira", condition="deck-stunned")

    assert not end_turns(table, "kira").state.bots


def test_a_spam_flood_bot_makes_pings_rarer():
    assert "pinging on 1 or less" in asked(past_a_firewall(3, "spam-flood-bot", 2))
    assert not asked(past_a_firewall(3, "spam-flood-bot", 3))


def test_a_ghost_bot_helps_against_a_ping():
    table = rolls(past_a_firewall(5, "ghost-bot", 3), "ping", 1)

    assert f"In full: {1 + 14 + 2 + 3 - 5} against TN 15" in told(table)


def test_a_ghost_bot_takes_its_rank_off_perception_and_trails_by_30_ft():
    table = deployed("ghost-bot", 3, ice=[ice("stun-baton", "C")])

    table.seat("kira").act("go", to="c")

    assert (asked(table), adds(table)) == ("Perception", 12 - 3)
    assert (feet_from_a(table, "kira"), feet_from_a(table, "kira/ghost-bot")) == (40, 0)


def test_a_crash_bot_is_gone_after_its_first_hit():
    table = unleashed("crash-bot", 3, "greater-barrier")
    assert thrown(table) == "3d6"

    rolls(table, "Crash Bot", 11)

    assert (piece(table, "barrier").damage, table.state.bots) == (11, {})
    assert "unleash" not in table.seat("kira").actions


@pytest.mark.parametrize(("bot", "bonus"), [("crash-bot", 3 * 2), ("counter-ice-bot", 3 + 4)])
def test_a_fighting_bot_that_misses_is_struck_back(bot, bonus):
    table = unleashed(bot, 3, "stun-baton")
    assert adds(table) == bonus

    # Now that it is searching, it has its chance to find Kira too.
    rolls(table, "Attack", 9 - bonus, "Perception", 1, "Cyberstealth", 20, "Attack", 1, "Damage", 5)

    assert (piece(table, "stun-baton").damage, piece(table, f"kira/{bot}").subdual) == (0, 5)


def test_by_the_rolled_reading_ice_rolls_to_dodge_a_bot():
    table = unleashed("crash-bot", 1, "stun-baton", rulings=["dodge=rolled"])

    rolls(table, "Attack", 20, "Dodge", 12)

    assert "Stun Baton is missed" in told(table, "kira")


def test_a_counter_ice_bot_covers_30_ft_and_fights_on():
    table = unleashed("counter-ice-bot", 2, **row("A", "B", feet=40))

    rolls(end_turns(rolls(table, "Counter-ICE Bot", 8), "kira"), "Counter-ICE Bot", 7)

    assert (piece(table, "barrier").state, list(table.state.bots)) == (
        "down",
        ["kira/counter-ice-bot"],
    )


def test_a_fighting_bot_ignores_other_types():
    table = dive(diver("counter-ice-bot"), ice=[ice("barrier")])

    table.seat("kira").act("unleash", hunts="net")

    assert not asked(end_turns(table, "kira", "kira"))


def test_a_repair_bot_heals_1d6_a_rank_each_second():
    table = deployed("repair-bot", 2)
    table.gm.edit("divers.kira.damage", 20)
    end_turns(table, "kira")

    for _ in range(2):
        assert thrown(end_turns(table, "kira")) == "2d6"
        rolls(table, "Repair Bot", 7)

    assert piece(table, "kira").damage == 6


def test_a_repair_bot_mends_an_object_unless_its_own_crew_is_breaking_it():
    table = deployed("repair-bot", 1, "maul", objects=[FILES])
    table.gm.edit("objects.files.damage", 5)
    rolls(end_turns(table, "kira", "kira"), "Repair Bot", 3)

    table.seat("kira").act("attack")
    rolls(table, "Damage", 1)

    assert (piece(end_turns(table, "kira"), "files").damage, asked(table)) == (2 + 4, "")


@pytest.mark.parametrize(("encryption", "packets"), [(0, 2), (2, 0)])
def test_a_memory_hog_copies_a_packet_of_open_data_each_second(encryption, packets):
    table = deployed("memory-hog", 1, objects=[FILES | {"encryption": encryption}])

    end_turns(table, "kira", "kira", "kira")

    assert table.state.crews["party"].packets.get("files", 0) == packets


def test_a_memory_hog_hampers_ice_within_20_ft():
    table, kira = face("stun-baton", program("memory-hog", 3), objects=[FILES])
    kira.act("deploy", rank=3)
    rolls(end_turns(table, "kira"), "Attack", 1, "Dodge", 20, "Initiative", 6)

    assert adds(end_turns(table, "kira")) == 12 - 3


def test_a_memory_hogs_death_destroys_its_data():
    table = deployed("memory-hog", 1, "data-bomb", objects=[FILES])
    kira = end_turns(table, "kira", "kira").seat("kira")

    kira.act("plant", on="floor")
    kira.act("detonate")
    rolls(table, "Data Bomb", 5)

    assert (table.state.bots, piece(table, "files").ruined) == ({}, True)
