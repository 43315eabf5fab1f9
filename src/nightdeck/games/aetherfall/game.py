"""Aetherfall, as the engine knows it."""

from nightdeck.engine.game import Game, cards_by_piece_id
from nightdeck.games.aetherfall import actions, cast, next_scene, ranges, upkeep
from nightdeck.games.aetherfall.book import BOOK
from nightdeck.games.aetherfall.export import scenario_of
from nightdeck.games.aetherfall.loose import TableCheck
from nightdeck.games.aetherfall.playtest import PLAYTEST
from nightdeck.games.aetherfall.reference import TOPICS
from nightdeck.games.aetherfall.scenario import AetherScenario
from nightdeck.games.aetherfall.state import Scene
from nightdeck.games.aetherfall.track import counting
from nightdeck.games.aetherfall.views.describe import describe
from nightdeck.games.aetherfall.views.scene import View

GAME = Game(
    **BOOK.with_topics(TOPICS),
    package="nightdeck.games.aetherfall",
    state=Scene,
    scenario=AetherScenario,
    actions=actions.ALL,
    loose_check=TableCheck,
    pieces=lambda scene: scene.characters,
    introduce=lambda scene, seat: scene.characters[seat].concept,
    view=View,
    shown=cards_by_piece_id,
    describe=describe,
    moment=upkeep.moment,
    settle=upkeep.settle,
    settle_move=upkeep.settle_move,
    out_of_range=ranges.of_scene,
    carry_over=next_scene.carry_over,
    play_on=counting.play_on,
    playtest=PLAYTEST,
    empty_campaign=cast.empty_campaign,
    as_scenario=scenario_of,
    importer="nightdeck.games.aetherfall.importers:IMPORTER",
)
