"""Savage Worlds cyberspace, as the engine knows it."""

from nightdeck.engine.game import Game
from nightdeck.games.cyberspace import actions, clock, ending
from nightdeck.games.cyberspace.book import BOOK
from nightdeck.games.cyberspace.editor.cartographer import NetworkCartographer
from nightdeck.games.cyberspace.editor.generator import empty_campaign
from nightdeck.games.cyberspace.export import scenario_of
from nightdeck.games.cyberspace.loose import TableCheck
from nightdeck.games.cyberspace.playtest import PLAYTEST
from nightdeck.games.cyberspace.reference import TOPICS
from nightdeck.games.cyberspace.scenario import RunScenario
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.views.describe import describe
from nightdeck.games.cyberspace.views.scene import View

GAME = Game(
    **BOOK.with_topics(TOPICS),
    package="nightdeck.games.cyberspace",
    state=Run,
    scenario=RunScenario,
    actions=actions.ALL,
    loose_check=TableCheck,
    pieces=lambda run: {**run.personas, **run.people, **run.ice},
    introduce=lambda run, seat: (run.personas.get(seat) or run.people[seat]).concept,
    view=View,
    shown=lambda view: {handle: view.id_of(handle) for handle in view.cards},
    describe=describe,
    moment=clock.moment,
    settle=clock.settle,
    settle_move=clock.settle_move,
    carry_over=ending.carry_over,
    play_on=clock.play_on,
    playtest=PLAYTEST,
    cartographer=NetworkCartographer(),
    as_scenario=scenario_of,
    empty_campaign=empty_campaign,
    solo=True,
    importer="nightdeck.games.cyberspace.importers:IMPORTER",
)
