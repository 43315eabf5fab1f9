"""An intrusion beside a Nexus, with all that the crew has yet to learn changed along the way."""

import pytest

import nightdeck
from nightdeck.engine.state import snapshot_of
from nightdeck.engine.table import Table
from nightdeck.games.cybersteel.ghosting.plans import add_anchor, build, ready_plans
from nightdeck.games.cybersteel.ghosting.state import AnchorPlan
from nightdeck.games.cybersteel.mythos.scenario import add_zone
from nightdeck.games.cybersteel.mythos.state import ZonePlan
from tests.contract.seats import seat_bytes
from tests.games.cybersteel.specialists import attempt, hin, steeljack
from tests.games.cybersteel.tables import act, foe, scene, told

SCENARIO = "cybersteel/under-the-cistern"
STEPS = [("breach", 5), ("scan", 99)]


def change_the_secrets(scene):
    hin = scene.ghosting.hins["survey-rig"]
    hin.firewall += not any(place.visited for place in hin.locations.values())
    hin.tether = hin.behavior = hin.priority = hin.responses.lockdown = "Changed."
    for defender in hin.defenders.values():
        defender.name, defender.origin, defender.percent, defender.deploys_at = (
            "Argus",
            "Cairo",
            9,
            4,
        )
    for place in hin.locations.values():
        place.blind_zone = "Changed."
        place.anchors = {id: anchor for id, anchor in place.anchors.items() if anchor.known}
        for anchor in place.anchors.values():
            anchor.holds, anchor.real, anchor.encryption = "Changed.", "Changed.", 4
    add_anchor(hin, "sense", AnchorPlan(name="Hidden camera", kind="sensor"))
    build(scene, ready_plans()["small"]).secret = True
    add_zone(scene, ZonePlan(name="Deeper", secret=True))
    zone = scene.mythos.zones["the-hum"]
    zone.cause, zone.failure.damage = "Changed.", 9
    turret = scene.characters["sentry-turret"]
    turret.jack.firewall, turret.jack.fallback, turret.jack.port = 4, "return-home", False
    turret.attunement.tolerance = 3


@pytest.mark.parametrize("steps", range(len(STEPS) + 1))
def test_a_players_seat_does_not_change_with_the_specialists_secrets(steps):
    table = nightdeck.load(SCENARIO)
    table.seat("nour").act("connect", route="stolen-access")
    for action, roll in STEPS[:steps]:
        attempt(table, action, roll, id="nour")
    twin = table.copy().timeline
    state = twin.beneath()
    change_the_secrets(state)
    twin.save.snapshot = snapshot_of(state)
    changed = Table(table.game, twin.save, twin.history, twin.log.entries)

    assert changed.gm.view.ghosting != table.gm.view.ghosting
    for seat in "nour", "mara":
        assert seat_bytes(changed, seat).splitlines() == seat_bytes(table, seat).splitlines()


def test_a_hijacked_machine_does_not_bring_the_gms_notes_with_it():
    sentry = foe("Sentry", body="mech", jack={"firewall": 0}, notes="It carries a bomb.")
    table = scene([steeljack()], [sentry])
    act(table, "mara", "jack_in")
    attempt(table, "hijack", anchor="autopilot")
    notes = [table.seat(id).view.cards["sentry"].sheet.notes for id in ("gm", "mara")]
    assert notes == ["It carries a bomb.", ""]


def test_detection_in_a_later_scenes_hin_is_told_when_that_scene_opens():
    table = scene(scenes=[{"name": "Yard"}, {"name": "Vault"}], ghosting=hin(scene="Vault"))
    table.gm.edit("ghosting.hins.net.detection", 1)
    assert "Net" not in told(table, "mara")
    table.gm.force("open_scene")
    assert "Net: Detection 1" in told(table, "mara")
