"""What Cybersteel keeps from its players."""

from copy import deepcopy

from nightdeck.games.cybersteel.board import hexes, places
from nightdeck.games.cybersteel.campaign.state import Holding, Project
from nightdeck.games.cybersteel.social.state import Petition
from nightdeck.games.cybersteel.state import Prepared


def hidden_actions(scene):
    names = "take_turn", "defend", "take_aim", "end_turn"
    return [(combatant.id, name) for combatant in _secret(scene) for name in names if scene.round]


def _players(scene):
    return [operator.id for operator in scene.operators()]


def _secret(scene):
    return [combatant for combatant in scene.characters.values() if combatant.secret]


def _opposition(scene):
    return [combatant for combatant in scene.characters.values() if combatant.side == "opposition"]


def adversaries_numbers_and_notes(scene, present):
    for foe in _opposition(scene):
        # Twice the harm out of twice the Rūḥ is the same zone, which is all that shows.
        foe.durability, foe.harm = 2 * foe.full, 2 * foe.harm
        foe.attributes.reflex += 1
        foe.speed += 1
        foe.stability += 2
        foe.ev += 3
        foe.talents, foe.weapons, foe.villain_actions = ["brace"], ["bolt-rifle"], ["dig-in"]
        foe.resistances["kinetic"], foe.weaknesses["shock"] = 2, 0
        foe.concept = foe.notes = "Works for the other side."
    return _players(scene)


def the_gms_notes_and_scenes_to_come(scene, present):
    scene.notes = "The boss is an informer."
    if not present.result:
        scene.goal.won, scene.goal.lost = "It was a trap.", "It was a test."
    for tracker in scene.trackers.values():
        if len(present.trackers[tracker.id].marks) < tracker.boxes - 1:
            tracker.response = "The DND arrives."
    scene.operation.scenes["ambush"] = Prepared(id="ambush", name="Ambush")
    return _players(scene)


def one_more_secret_token(scene, present):
    """It stands beside an operator, where it would Engage them and be in their way."""
    sniper = deepcopy(next(iter(_opposition(scene)), None))
    if not sniper:
        return []
    sniper.id, sniper.name, sniper.secret, sniper.turn, sniper.harm = "x", "X", True, None, 0
    sniper.out, sniper.controller = False, ""
    beside = scene.operators()[0].at
    sniper.at = beside and places.room_near(scene, sniper, hexes.neighbours(beside)[0])
    scene.characters = {sniper.id: sniper} | scene.characters
    return _players(scene)


def no_secret_token(scene, present):
    for combatant in _secret(scene):
        if present.characters[combatant.id].secret:
            del scene.characters[combatant.id]
    return _players(scene)


def the_gms_side_of_the_campaign(scene, present):
    for faction in scene.campaign.factions.values():
        faction.notes, faction.projects = "A front for the DND.", [Project("Buy the crew", 1)]
    if plan := scene.campaign.plan:
        plan.prep.helper = plan.prep.obstacle = plan.prep.response = "A double agent."
        plan.spoils.append(Holding(name="A Nexus key", tier=4))
    for petition in scene.social.petitions.values():
        petition.notes = "He is lying."
    scene.social.prepared.append(Petition(npc="The informer", scene="ambush"))
    return _players(scene)


CHANGES = [
    the_gms_side_of_the_campaign,
    adversaries_numbers_and_notes,
    the_gms_notes_and_scenes_to_come,
    one_more_secret_token,
    no_secret_token,
]
