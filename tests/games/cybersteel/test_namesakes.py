"""A newcomer's name says nothing of what is hidden."""

import pytest

from nightdeck.engine.export import scenario_data
from nightdeck.engine.table import Table
from nightdeck.errors import BadInput
from tests.games.cybersteel.pages import screen
from tests.games.cybersteel.specialists import ghost, hin
from tests.games.cybersteel.tables import (
    TIERS,
    act,
    fight,
    foe,
    machine,
    offer,
    put,
    scene,
    told,
    who,
)


def test_a_file_numbers_the_open_as_if_the_secret_were_not_there():
    table = scene(foes=[foe(secret=True), foe(at="H4"), foe(at="H5")])
    assert list(table.seat("mara").view.cards) == ["mara", "guard", "guard-2"]
    assert who(table, "guard-a").secret


def test_what_named_the_hidden_one_follows_it_to_its_new_name():
    drone = machine(controller="Ganger") | {"at": "H5", "secret": True}
    table = fight(None, [foe("Ganger", secret=True), drone, foe(at="H1")])
    table.gm.edit("characters.ganger.secret", False)
    put(table, "guard", "frightened", by="Ganger")
    table.gm.edit("characters.ganger.secret", True)
    table.gm.act("bring_in", adversary="ganger")
    assert "Joining the scene: Ganger." in told(table, "mara")
    assert who(table, "drone").controller == who(table, "guard").effects[0].by == "ganger-a"
    assert "Ganger A" in told(table)
    assert "Ganger A" not in told(table, "mara")


@pytest.mark.parametrize(
    ("action", "first", "outline"),
    [("open_zone", {"name": "Net", "secret": True}, "net"), ("build_hin", None, "net-camera")],
)
def test_a_secret_zone_or_hin_makes_way_and_keeps_its_outline(action, first, outline):
    table = scene() if first else scene(ghosting=hin(secret=True))
    if first:
        table.gm.act(action, **first)
    table.gm.act("outline", area=outline, hexes="E3")
    table.gm.act(action, name="Net")
    assert "Net 2" not in told(table, "mara")
    assert list(table.state.board.outlines) == [outline.replace("net", "net-a")]


def ambush(lurking):
    """One Guard is in view and one is beside Mara, in secret. Another may be lurking."""
    lurkers = [foe(at="N7", secret=True)] * lurking
    table = fight(None, [foe(), *lurkers, foe(at="D3", secret=True)], first=None)
    return table, "guard-3" if lurking else "guard-2"


def all_that_mara_gets(table):
    return screen(table, "mara"), told(table, "mara"), list(table.seat("mara").view.cards)


def by_the_button(table, id):
    table.gm.act("reveal", character=id)


def by_an_edit(table, id):
    table.gm.edit(f"characters.{id}.secret", False)


def by_walking_into_it(table, id):
    act(table, "mara", "take_turn")
    act(table, "mara", "move", to="D3")


def by_its_own(action, **arguments):
    def reveal(table, id):
        act(table, id, "take_turn")
        act(table, id, action, target="mara", **arguments)

    return pytest.param(reveal, id=action)


@pytest.mark.parametrize(
    "reveal",
    [
        *(by_the_button, by_an_edit, by_walking_into_it),
        *(by_its_own("attack", weapon="machete"), by_its_own("shove"), by_its_own("suppress")),
    ],
)
def test_one_who_is_revealed_says_nothing_of_a_namesake_who_is_not(reveal):
    seen = []
    for lurking in (0, 1):
        table, id = ambush(lurking=lurking)
        reveal(table, id)
        seen.append(all_that_mara_gets(table))
    assert seen[0] == seen[1]
    assert seen[1][2] == ["mara", "guard", "guard-2"]


def test_a_portrait_stays_with_its_secret_owner_when_a_newcomer_takes_their_name():
    table = fight(None, [foe("Ganger", secret=True), foe(at="H1")])
    table.gm.extras.set_portrait("ganger", "face")
    mara = table.seat("mara")

    table.gm.act("bring_in", adversary="ganger")
    assert mara.extras.portraits(mara.view) == {}

    table.gm.act("reveal", character="ganger-a")
    assert mara.extras.portraits(mara.view) == {"ganger-2": "face"}


def test_an_action_goes_on_under_the_new_name():
    table, id = ambush(lurking=1)
    act(table, id, "take_turn")
    act(table, id, "grab", target="mara")
    table.gm.rolls(d10=TIERS[3])
    assert who(table, "mara").effects[0].by == "guard-2"
    assert "Guard 3 is known to the players as Guard 2." in told(table)
    table.gm.act("reveal", character="guard-2-a")
    assert who(table, "guard-3").name == "Guard 3"


def test_a_name_that_the_gm_has_typed_stands_and_leaves_no_trace_of_the_old():
    table, id = ambush(lurking=1)
    table.gm.edit(f"characters.{id}.name", "Sergeant")
    table.gm.act("reveal", character=id)
    assert list(table.seat("mara").view.cards) == ["mara", "guard", "sergeant"]


def test_a_saved_scene_remembers_what_a_secret_one_was_numbered_from():
    table, id = ambush(lurking=1)
    data = scenario_data(table.game, table.state)
    loaded = Table.start(table.game, table.game.read_scenario(data).build())
    loaded.gm.act("reveal", character=id)
    assert list(loaded.seat("mara").view.cards) == ["mara", "guard", "guard-2"]


@pytest.mark.parametrize(
    ("action", "path"), [("open_zone", "mythos.zones"), ("build_hin", "ghosting.hins")]
)
def test_so_it_is_with_a_zone_or_a_hin(action, path):
    seen = []
    for ids in (["net"], ["net", "net-2"]):
        table = scene()
        for _ in ids:
            table.gm.act(action, name="Net", secret=True)
        table.gm.edit(f"{path}.{ids[-1]}.secret", False)
        view = table.seat("mara").view
        seen.append(
            {id: each.name for id, each in (view.mythos.zones | view.ghosting.hins).items()}
        )
    assert seen == [{"net": "Net"}] * 2


def test_an_anchor_is_never_numbered_after_one_that_is_yet_to_be_found():
    table = scene(ghosting=hin(known=False))
    with pytest.raises(BadInput, match="give each its own name"):
        table.gm.act("add_anchor", location="store", name="Camera")


@pytest.mark.parametrize("secret", [False, True])
def test_ecm_is_not_offered_against_one_whose_only_machine_is_secret(secret):
    drone = machine(controller="Guard") | {"at": "H5", "secret": secret}
    table = fight([ghost()], [foe(), drone])
    assert bool(offer(table, "mara", "jam_signal")) is not secret
