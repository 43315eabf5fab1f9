"""The shared screen knows what all the players know, and nothing else."""

from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path

import msgspec
import pytest

from nightdeck.engine.state import SCREEN, snapshot_of
from nightdeck.engine.table import Table
from nightdeck.pages.page import Page
from nightdeck.pages.screen import ScreenPage
from tests.contract.play import SCENARIOS, SHIPPED, game, load


def page(table):
    return ScreenPage(table.game, table.seat(SCREEN), lambda: "").board()


def seen(table):
    view = msgspec.json.encode(table.seat(SCREEN).view, enc_hook=repr)
    return [*msgspec.json.format(view).decode().splitlines(), *page(table).splitlines()]


def secrets_of(scenario):
    return import_module(f"tests.contract.secrets.{scenario.partition('/')[0]}")


@cache
def moments(scenario):
    """The start of a game, and two pauses in it. Every piece has a portrait."""
    tables = []
    for table in islice((table for table in game(scenario, 60) if not table.gm.busy), 0, 25, 12):
        tables.append(table.copy())
        for n, piece in enumerate(tables[-1].gm.pieces):
            tables[-1].gm.extras.set_portrait(piece, f"picture-{n}")
    return tables


@pytest.mark.parametrize("scenario", SHIPPED)
def test_every_scenario_opens_on_it(scenario):
    table = load(scenario)

    assert f"<h1>{table.state.title}</h1>" in page(table).replace("&#39;", "'")


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_secret_that_is_kept_from_any_player_is_kept_from_it(scenario):
    compared = 0
    for table in moments(scenario):
        expected = seen(table)
        for change in secrets_of(scenario).CHANGES:
            state = table.gm.editable
            if change(state, table.state):
                save = msgspec.structs.replace(table.timeline.save, snapshot=snapshot_of(state))
                changed = Table(table.game, save)
                changed.timeline.log = table.timeline.log
                assert seen(changed) == expected, change.__name__
                compared += 1

    assert compared


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_hidden_action_does_not_show_on_it(scenario):
    table = moments(scenario)[1]
    expected, hidden = seen(table), set(secrets_of(scenario).hidden_actions(table.state))
    offers = (offer for who in dict(hidden) for offer in table.gm.offers(who))
    for offer in {o.name: o for o in offers if (o.who, o.name) in hidden}.values():
        secret = table.copy()
        secret.gm.force(offer.name, offer.who, offer.targets)
        assert seen(secret) == expected, offer.name


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_player_has_each_of_its_cards_rolls_and_portraits(scenario):
    def known(seat):
        rolls = (line.text for line in seat.feed() if line.roll)
        return {*seat.view.cards, *rolls, *seat.extras.portraits(seat.view).values()}

    for table in moments(scenario):
        on_screen = known(table.seat(SCREEN))
        assert on_screen
        for seat in table.seats:
            assert on_screen <= known(table.seat(seat))


def test_a_portrait_follows_ice_that_the_players_know_by_a_handle():
    table = next(t for t in game("cyberspace/night-ferry", 1) if t.state.known.ice)
    id, lore = next(iter(table.state.known.ice.items()))
    table.gm.extras.set_portrait(id, "face")
    screen = table.seat(SCREEN)

    assert lore.handle != id
    assert screen.extras.portraits(screen.view) == {lore.handle: "face"}


def test_it_takes_neither_side_in_a_duel_between_players():
    duel = load("cyberdiving/fixture")
    state = duel.gm.editable
    for diver in state.divers.values():
        diver.player = True
    table = Table.start(duel.game, state)

    assert len({diver.team for diver in table.state.divers.values()}) == 2
    assert 'class="card ' not in page(table)
    assert 'class="map ' not in page(table)


def test_a_game_with_no_templates_has_it_and_handouts_and_portraits(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples" / "vault")
    vault = import_module("nightdeck_vault.game").GAME
    scenario = {"game": "vault", "title": "A job", "thieves": [{"name": "Wren"}]}
    state = vault.read_scenario(scenario | {"locks": 3, "difficulty": 8}).build()
    table = Table.start(vault, state)
    table.seat("wren").extras.set_portrait("wren", "face")
    assert "Locks left: 3" in page(table)
    assert "pictures/face" in page(table)
    assert "opens on" not in page(table)

    table.gm.extras.add_handout("plan", "The plan")
    table.gm.extras.show("plan", ["wren"])
    assert "pictures/plan" in Page(vault, table.seat("wren"), {}).board()
