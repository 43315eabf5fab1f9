"""Cyberdiving in 2069, as the engine knows it."""

from nightdeck.engine.game import Game, cards_by_piece_id
from nightdeck.games.cyberdiving import actions, clock, ending, upkeep
from nightdeck.games.cyberdiving.book import BOOK
from nightdeck.games.cyberdiving.editor.cartographer import SiteCartographer
from nightdeck.games.cyberdiving.editor.sketch import empty_campaign
from nightdeck.games.cyberdiving.export import scenario_of
from nightdeck.games.cyberdiving.loose import TableCheck
from nightdeck.games.cyberdiving.playtest import PLAYTEST
from nightdeck.games.cyberdiving.reference import TOPICS
from nightdeck.games.cyberdiving.scenario import DiveScenario
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.games.cyberdiving.views.describe import describe
from nightdeck.games.cyberdiving.views.scene import view

GAME = Game(
    **BOOK.with_topics(TOPICS),
    package="nightdeck.games.cyberdiving",
    state=Dive,
    scenario=DiveScenario,
    actions=actions.ALL,
    loose_check=TableCheck,
    pieces=lambda dive: {**dive.divers, **dive.people, **dive.bots, **dive.ice},
    introduce=lambda dive, seat: dive.member(seat).concept,
    view=view,
    shown=cards_by_piece_id,
    describe=describe,
    moment=upkeep.moment,
    settle=upkeep.settle,
    settle_move=upkeep.settle_move,
    carry_over=ending.carry_over,
    play_on=clock.play_on,
    playtest=PLAYTEST,
    empty_campaign=empty_campaign,
    solo=True,
    cartographer=SiteCartographer(),
    as_scenario=scenario_of,
    importer="nightdeck.games.cyberdiving.importers:IMPORTER",
)
