"""Beanstalk, as the engine knows it."""

from nightdeck.engine.game import Game, cards_by_piece_id
from nightdeck.games.beanstalk import care, gm_tools, healing, initiative, recovery, rest, scenes
from nightdeck.games.beanstalk.adversaries.actions import ACTIONS as ADVERSARIES
from nightdeck.games.beanstalk.book import BOOK
from nightdeck.games.beanstalk.combat.actions import ACTIONS as COMBAT
from nightdeck.games.beanstalk.combat.harm import make_last_stands
from nightdeck.games.beanstalk.editor.cartographer import SystemCartographer
from nightdeck.games.beanstalk.export import scenario_of
from nightdeck.games.beanstalk.favors.actions import ACTIONS as FAVORS
from nightdeck.games.beanstalk.forge.actions import ACTIONS as FORGE
from nightdeck.games.beanstalk.forge.party import empty_campaign
from nightdeck.games.beanstalk.gear.actions import ACTIONS as GEAR
from nightdeck.games.beanstalk.loose import CheckInFull, SpendLeftovers, TableCheck
from nightdeck.games.beanstalk.network.actions import ACTIONS as NETWORK
from nightdeck.games.beanstalk.playtest import PLAYTEST
from nightdeck.games.beanstalk.quickhack.actions import ACTIONS as QUICKHACK
from nightdeck.games.beanstalk.reference import TOPICS
from nightdeck.games.beanstalk.scenario import BeanstalkScenario
from nightdeck.games.beanstalk.social.actions import ACTIONS as SOCIAL
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.story_points import SpendStoryPoint
from nightdeck.games.beanstalk.talents.actions import ACTIONS as TALENTS
from nightdeck.games.beanstalk.vehicles.actions import ACTIONS as VEHICLES
from nightdeck.games.beanstalk.views.describe import describe
from nightdeck.games.beanstalk.views.scene import View

GAME = Game(
    **BOOK.with_topics(TOPICS),
    package="nightdeck.games.beanstalk",
    state=Scene,
    scenario=BeanstalkScenario,
    # In the order in which a page lists them.
    actions=(
        initiative.TakeTurn,
        *(*SOCIAL, *COMBAT, *VEHICLES, *NETWORK, *QUICKHACK),
        *(healing.Painkiller, care.FirstAid, care.TreatInjury),
        *(*TALENTS, *GEAR, *FAVORS, *FORGE, *ADVERSARIES),
        *(CheckInFull, SpendLeftovers, SpendStoryPoint, initiative.EndTurn),
        *(initiative.RollInitiative, initiative.RollForSlot, initiative.NextRound),
        *(gm_tools.BringIn, gm_tools.BringAnother, gm_tools.Reveal),
        *(gm_tools.SetCondition, gm_tools.Injure, gm_tools.Leave),
        *(recovery.EndEncounter, rest.NightsRest, rest.WeeksRest, recovery.NewSession),
    ),
    loose_check=TableCheck,
    pieces=lambda scene: scene.characters,
    introduce=lambda scene, seat: scene.characters[seat].concept,
    view=View,
    shown=cards_by_piece_id,
    describe=describe,
    moment=scenes.moment,
    play_on=make_last_stands,
    settle=scenes.settle,
    carry_over=scenes.carry_over,
    playtest=PLAYTEST,
    empty_campaign=empty_campaign,
    cartographer=SystemCartographer(),
    as_scenario=scenario_of,
    importer="nightdeck.games.beanstalk.importers:IMPORTER",
)
