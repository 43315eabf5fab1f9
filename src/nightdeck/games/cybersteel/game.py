"""Cybersteel, as the engine knows it."""

from nightdeck.engine.game import Game, cards_by_piece_id
from nightdeck.games.cybersteel import (
    gm_edits,
    gm_tools,
    initiative,
    own_sheet,
    scenes,
    settling,
    trackers,
)
from nightdeck.games.cybersteel.board import painting
from nightdeck.games.cybersteel.book import BOOK
from nightdeck.games.cybersteel.campaign.actions import ACTIONS as CAMPAIGN
from nightdeck.games.cybersteel.combat.actions import ACTIONS as COMBAT
from nightdeck.games.cybersteel.export import scenario_of
from nightdeck.games.cybersteel.ghosting.actions import ACTIONS as GHOSTING
from nightdeck.games.cybersteel.loose import TableCheck
from nightdeck.games.cybersteel.mythos.actions import ACTIONS as MYTHOS
from nightdeck.games.cybersteel.paper import TypeInOperator, empty_campaign
from nightdeck.games.cybersteel.playtest import PLAYTEST
from nightdeck.games.cybersteel.reference import TOPICS
from nightdeck.games.cybersteel.scenario import CybersteelScenario
from nightdeck.games.cybersteel.social.actions import ACTIONS as SOCIAL
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.steeljacking.actions import ACTIONS as STEELJACKING
from nightdeck.games.cybersteel.views.describe import describe
from nightdeck.games.cybersteel.views.scene import View

GAME = Game(
    **BOOK.with_topics(TOPICS),
    package="nightdeck.games.cybersteel",
    state=Scene,
    scenario=CybersteelScenario,
    # In the order in which a page lists them.
    actions=(
        initiative.TakeTurn,
        *(*SOCIAL, *COMBAT, *GHOSTING, *STEELJACKING, *MYTHOS),
        initiative.EndTurn,
        own_sheet.WriteOnSheet,
        *(initiative.StartFight, initiative.NextRound, initiative.EndFight),
        *(trackers.OpenTracker, trackers.MarkTracker, trackers.CloseTracker),
        *(scenes.OpenScene, scenes.EndOperation),
        *CAMPAIGN,
        *(gm_tools.BringIn, gm_tools.BringMachine, gm_tools.AddOperator, TypeInOperator),
        gm_edits.Reveal,
        *(gm_edits.SetCondition, gm_edits.EndEffect, gm_edits.Harm, gm_edits.Treat),
        *(gm_edits.Destroy, gm_edits.Leave),
        *(painting.Place, painting.Paint, painting.Outline, painting.ResizeMap),
    ),
    importer="nightdeck.games.cybersteel.importers:IMPORTER",
    empty_campaign=empty_campaign,
    as_scenario=scenario_of,
    loose_check=TableCheck,
    pieces=lambda scene: scene.characters,
    introduce=lambda scene, seat: scene.characters[seat].concept,
    view=View,
    shown=cards_by_piece_id,
    describe=describe,
    moment=scenes.moment,
    settle=settling.settle,
    settle_move=settling.settle_move,
    play_on=initiative.play_on,
    carry_over=scenes.carry_over,
    playtest=PLAYTEST,
)
