"""Save as TOML keeps what the next scene would, and the site as it was built."""

import pytest

from nightdeck import BadInput
from nightdeck.content.scenarios import read, write
from nightdeck.engine.table import Table
from nightdeck.games.cyberdiving.game import GAME
from tests.games.cyberdiving.sites import avatar, seated, tower, where
from tests.games.cyberdiving.sparring import HIT, face
from tests.games.cyberdiving.tables import build, dive, diver, ice, on, ready, rolls


def saved(table):
    name, text = write(GAME, table.state)
    return read(name, text.encode())[1]


def reopened(table):
    return Table.start(GAME, saved(table), seed=1)


def test_a_wraiths_hit_leaves_its_marks_on_the_body_the_mind_and_the_deck():
    table, kira = face("epic-wraith", kira={"body_hp": 50, "stats": {"wil": 4}})
    kira.act("end_turn")
    rolls(table, *HIT, "Damage", 20, "Neural Burn", 2, "Neural Burn", 3, "Cortex Crash", 2)
    rolls(table, "Stun", 7)

    kira = avatar(reopened(table))

    assert (kira.body.damage, kira.body.stun, kira.int_lost) == (40, 7, 1)
    assert (kira.deck.state, kira.deck.needs_reboot, kira.damage) == ("needs-repair", False, 0)


def test_a_saved_diver_is_the_one_that_the_next_scene_would_have():
    table, _ = seated(diver("shield", credentials=["guest-token", "employee-badge"]))
    lasting = {"body.damage": 4, "body.stun": 5, "int_lost": 2, "deck.state": "destroyed"}
    passing = {"damage": 9, "subdual": 9, "located_at": 1, "programs.shield.wiped": True}
    for path, value in (lasting | passing | {"hounded": True, "waits_for": "own-actions"}).items():
        table.gm.edit(f"divers.kira.{path}", value)

    from_the_file = avatar(reopened(table))
    table.gm.next_scene(build())

    assert from_the_file == avatar(table)
    assert (from_the_file.hounded, len(from_the_file.credentials)) == (True, 1)


def test_friends_keep_their_wounds_and_the_opposition_starts_as_it_did():
    cast = {"friends": [{"name": "Tam"}], "guards": [{"name": "Heavy"}]}
    table = dive(rivals=[diver(name="Rook", start="E")], **cast)
    for who in ("people.tam", "people.heavy", "divers.rook"):
        table.gm.edit(f"{who}.body.damage", 20)

    damage = {member.id: member.body.damage for member in saved(table).members()}

    assert damage == {"kira": 0, "rook": 0, "tam": 20, "heavy": 0}


def test_opposition_that_is_prepared_with_wounds_is_saved_with_them():
    table = ready(
        rivals=[diver(name="Rook", int_lost=2)], guards=[{"name": "Heavy", "body_damage": 3}]
    )

    state = saved(table)

    assert (state.divers["rook"].int_lost, state.people["heavy"].body.damage) == (2, 3)


def with_a_backdoor():
    table, kira = seated(diver("backdoor"), **tower(gateway="turnpike"))
    kira.act("backdoor")
    return rolls(table, "Backdoor", 20)


def steps_to_b(table):
    table.seat("kira").act("jack_in")
    table.seat("kira").act("step", to="b")
    return where(table) == "B"


def test_a_backdoor_is_saved_since_it_lasts_a_week():
    assert steps_to_b(reopened(with_a_backdoor()))


def test_a_files_backdoor_is_still_there_when_the_file_is_the_next_scene():
    table = ready()

    table.gm.next_scene(saved(with_a_backdoor()))

    assert steps_to_b(table)


def test_a_backdoor_goes_with_its_link():
    table = with_a_backdoor()

    table.gm.act("remove_part", part="link/a--b")
    table.gm.act("link_nodes", start="place/a", end="place/b")
    table.gm.act("place_entry", on="link/a--b", entry="gateway/turnpike")
    table.seat("kira").act("step", to="b")

    assert where(table) == "A"


def test_a_running_program_whose_rank_is_lowered_can_be_saved():
    table = ready(diver(on("shield", 4)))
    table.gm.edit("divers.kira.programs.shield.rank", 2)

    assert saved(table).divers["kira"].programs["shield"].running == 2


def test_a_firewall_keeps_its_name():
    table = ready(**tower(firewall=2))
    table.gm.edit("firewalls.a--b/firewall.name", "The Velvet Rope")

    assert [firewall.name for firewall in saved(table).firewalls.values()] == ["The Velvet Rope"]
    with pytest.raises(BadInput, match="only a link with a 'firewall'"):
        build(**tower(firewall_name="The Velvet Rope"))


def test_ice_that_has_risen_with_threat_is_saved_at_its_first_tier():
    table, kira = seated(ice=[ice("watchdog", "E")], rulings=["ice-waking=rising-tiers"])
    table.gm.edit("alarm.threat", 2)
    kira.act("end_turn")

    assert table.state.ice["watchdog"].kind == "greater-watchdog"
    assert saved(table).ice["watchdog"].kind == "watchdog"
