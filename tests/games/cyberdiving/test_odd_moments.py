"""Somebody leaves, falls or joins while something else is under way."""

from tests.games.cyberdiving.sites import avatar, seated
from tests.games.cyberdiving.sparring import end_turns, face, two_divers
from tests.games.cyberdiving.tables import build, dive, diver, ice, program, ready, rolls, told
from tests.games.cyberdiving.test_saving import saved


def test_an_epic_hellhound_keeps_the_scent_of_a_diver_whose_scene_ends_around_them():
    table, kira = face("epic-hellhound")
    assert saved(table).divers["kira"].hounded

    table.gm.next_scene(build())
    kira.act("jack_in")

    assert [each.detected for each in table.state.ice.values()] == [["kira"]]


def test_an_epic_hellhound_that_is_killed_does_not_come_to_the_next_login():
    table = two_divers("epic-hellhound")
    table.seat("kira").act("jack_out")
    rolls(table, "Neural feedback", 1, "dazed", 1)
    table.gm.edit("ice.foe.damage", 100)

    table.gm.next_scene(build())
    table.seat("kira").act("jack_in")

    assert not table.state.ice


def test_killing_another_hound_does_not_shake_off_one_from_an_earlier_dive():
    table = ready(diver(hounded=True), ice=[ice("epic-hellhound", "E")])
    table.gm.edit("ice.hellhound.damage", 100)

    table.seat("kira").act("jack_in")

    assert [each.detected for each in table.state.awake] == [["kira"]]


def bringing_down_rook(**scenario):
    """The GM plays Rook, who is at E and out of Kira's sight."""
    table = ready(rivals=[diver(name="Rook", start="E")], goal={"destroy": ["Rook"]}, **scenario)
    table.gm.edit("divers.rook.by_hand", True)
    table.seat("kira").act("jack_in")
    return table, table.seat("kira")


def is_down(table):
    return table.gm.view.checklist["Bring down Rook"]


def test_a_rival_who_is_knocked_out_and_then_found_by_an_ip_scan_is_still_down():
    table, kira = bringing_down_rook(ice=[ice("watchdog", "D")])
    table.gm.edit("site_dice_wait", False)
    table.gm.edit("divers.rook.subdual", 40)
    table.gm.act("put", target="rook", place="d")

    for _ in range(10):
        kira.act("wait")

    assert avatar(table, "rook").found
    assert is_down(table)


def test_a_rival_whom_a_teleporter_ejects_is_down():
    trap = ice("forced-teleporter", "D", variant="ejector")
    table, _ = bringing_down_rook(ice=[trap])
    table.gm.edit("divers.rook.session.flagged", True)
    table.gm.act("set_pace", who="rook", pace="sprint")

    table.gm.act("go", who="rook", to="d")
    rolls(table, "Rook's eye", 1, "Evade", 4, "Stun", 7)

    assert is_down(table)


def test_a_rival_who_logs_out_has_got_away_though_once_dazed():
    table, kira = bringing_down_rook()
    table.gm.edit("divers.rook.dazed_until", 0)

    table.gm.act("log_out", who="rook")
    kira.act("wait")

    assert not avatar(table, "rook").inside
    assert not is_down(table)


def test_a_laser_mine_does_not_give_away_what_it_hits_out_of_sight():
    def mined(*foes):
        table, kira = seated(diver(program("laser-mine", 1)), ice=list(foes), house={"sight": 30})
        kira.act("plant", on="floor")
        kira.act("detonate")
        return table

    table = rolls(mined(ice("kraken", "C")), "Attack", 20, "Laser Mine", 4)

    assert table.state.ice["kraken"].damage == 4 + 2
    assert told(table, "kira") == told(mined(), "kira")


def test_a_rival_player_who_joins_late_cannot_read_the_partys_feed():
    table = dive()
    earlier = table.seat("kira").feed()

    table.gm.act("add_diver", name="Rook", run_by="rival-player")
    table.gm.say("Carry on.")

    assert earlier
    assert table.seat("kira").feed()[1:] == earlier
    assert len(table.gm.feed()) > len(earlier) + 2
    assert [line.text for line in table.seat("rook").feed()] == [
        "The GM: Carry on.",
        "Rook joins the table.",
    ]


def test_a_player_who_joins_the_only_team_late_reads_its_feed():
    table = dive()
    table.gm.act("add_diver", name="Rook", run_by="rival-player")
    table.gm.undo_edit()

    table.gm.act("add_diver", name="Rook")

    public = [line for line in table.seat("rook").feed() if not line.private]
    assert public == table.seat("kira").feed()


def test_an_ai_that_the_gm_runs_is_taken_out_of_the_game_with_its_deck():
    host = diver(name="Moss", mods={"ai-co-processor": 3})
    table = ready(diver(), host, rivals=[diver(name="Echo", ai_of="Moss")])

    table.gm.act("send_away", target="moss")

    assert list(table.state.divers) == ["kira"]


def test_an_ip_scan_ends_when_the_gm_wakes_its_diver():
    table, _ = face("net")
    table.gm.edit("divers.kira.subdual", 40)
    rolls(end_turns(table, "kira"), "Surface Ping", 4)

    table.gm.edit("divers.kira.subdual", 0)
    table.gm.edit("divers.kira.session.unconscious", False)

    assert "IP Scan" not in [tag.name for tag in table.gm.view.cards["kira"].tags]


def test_a_wait_ends_when_one_of_the_crew_drops_out():
    table = dive(diver(), diver(name="Juno"))
    table.seat("juno").act("jack_in")
    table.seat("juno").act("wait")

    table.seat("kira").act("jack_out")
    rolls(table, "Neural feedback", 1, "dazed", 1)

    assert (table.state.second, table.state.acting) == (2, "juno")
