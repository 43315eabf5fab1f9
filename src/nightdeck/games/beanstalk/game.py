"""Beanstalk, as the engine knows it."""

from nightdeck.engine.game import Game
from nightdeck.games.beanstalk import (
    care,
    catalog,
    gear,
    gm_tools,
    healing,
    initiative,
    rest,
    scenes,
    talents,
)
from nightdeck.games.beanstalk.combat import attacks, maneuvers, ranges
from nightdeck.games.beanstalk.describe import describe
from nightdeck.games.beanstalk.editor.cartographer import SystemCartographer
from nightdeck.games.beanstalk.loose import POOLS, PoolCheck, SpendLeftovers, TableCheck
from nightdeck.games.beanstalk.network import rig, runner, sysop
from nightdeck.games.beanstalk.playtest import PLAYTEST
from nightdeck.games.beanstalk.reference import TOPICS
from nightdeck.games.beanstalk.scenario import BeanstalkScenario
from nightdeck.games.beanstalk.social import encounter, talk
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.story_points import SpendStoryPoint
from nightdeck.games.beanstalk.views import View

GAME = Game(
    id="beanstalk",
    title="Shadow of the Beanstalk",
    package="nightdeck.games.beanstalk",
    state=Scene,
    scenario=BeanstalkScenario,
    # In the order in which a page lists them.
    actions=(
        *(initiative.TakeTurn, talk.WearDown, talk.Study, talk.AskFor, talk.OfferDeal),
        *(attacks.Attack, attacks.AutoFire, ranges.Move),
        *(runner.AccessSystem, runner.AttemptAccess, runner.EnactCommand),
        *(runner.TalkToHeimdall, runner.BurnSystem),
        *(rig.ActivateBreaker, rig.MaintainCrypsis, rig.GoDeep, rig.GoShallow, rig.Repair),
        *(sysop.Sweep, sysop.TraceUser, sysop.Lockout, sysop.BurnRunner),
        *(sysop.ActivateIce, sysop.Reinforce),
        *(maneuvers.Aim, maneuvers.TakeCover, maneuvers.Draw, maneuvers.Reload, maneuvers.Prepare),
        *(maneuvers.StandUp, healing.Painkiller, maneuvers.Assist, maneuvers.GuardedStance),
        *(care.FirstAid, care.TreatInjury, talk.AddressCrowd),
        *(talents.SecondWind, talents.DeepPockets, maneuvers.CallShot, maneuvers.DropProne),
        *(maneuvers.Stow, maneuvers.Mount, maneuvers.Interact, attacks.UseSkill),
        *(SpendLeftovers, SpendStoryPoint, initiative.EndTurn),
        *(encounter.BeginRounds, encounter.BeginTalk),
        *(initiative.RollInitiative, initiative.RollForSlot, initiative.NextRound),
        *(gm_tools.BringIn, gm_tools.BringAnother, gm_tools.Reveal),
        *(gm_tools.SetCondition, gm_tools.Injure, gm_tools.Leave, gear.Give, gear.TakeAway),
        *(healing.EndEncounter, rest.NightsRest, rest.WeeksRest, healing.NewSession),
    ),
    loose_check=TableCheck,
    plain_check=PoolCheck,
    pools=POOLS,
    catalog=catalog.CATALOG,
    rulings=catalog.RULINGS,
    topics=TOPICS,
    pieces=lambda scene: scene.characters,
    introduce=lambda scene, seat: scene.characters[seat].concept,
    view=View,
    describe=describe,
    moment=scenes.moment,
    settle=scenes.settle,
    carry_over=scenes.carry_over,
    playtest=PLAYTEST,
    cartographer=SystemCartographer(),
)
