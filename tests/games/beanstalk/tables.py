"""Small scenes to test on, and the table talk that moves them along.

Unless a test says otherwise, everyone has 2 in each characteristic (so soak 2), thresholds of 12
and a Pistol (damage 6, Crit 3), and the sides stand at medium range.
"""

from collections import Counter

from nightdeck.engine.rulings import switched
from nightdeck.engine.table import Table
from nightdeck.games.beanstalk import Pool
from nightdeck.games.beanstalk.game import GAME

ZONES = ["Door", "Hall", "Stairs", "Gallery", "Roof", "Street"]
SCORES = ("brawn", "agility", "intellect", "cunning", "willpower", "presence")


def pc(name="Kade", **entry):
    scores = {score: entry.pop(score) for score in SCORES if score in entry}
    if "painkillers" in entry:
        entry["gear"] = {"slap-patch": entry.pop("painkillers")} | entry.get("gear", {})
    usual = {"wound_threshold": 12, "strain_threshold": 12, "weapons": ["pistol"]}
    return {"name": name, "characteristics": scores} | usual | entry


def rival(name="Guard", **entry):
    return pc(name, kind="rival", strain_threshold=0, **entry)


def nemesis(name="Guard", **entry):
    return pc(name, kind="nemesis", **entry)


def minions(name="Guard", **entry):
    return pc(name, kind="minions", strain_threshold=0, **{"wound_threshold": 5} | entry)


def asked_about(talents):
    """For an adversary whose talents wait for the GM's word, as a player's do for theirs."""
    return {"talents": talents, "orders": dict.fromkeys(talents, "ask")}


def gun(**profile):
    usual = {"name": "Gun", "skill": "ranged-light", "damage": 6, "crit": 3, "range": "extreme"}
    return usual | profile


def runner(*icebreakers, name="Juno", interface=None, **entry):
    """Rolls 2 Proficiency and 1 Ability. The first icebreaker is active."""
    rig = {"computer": "big-rig", "interface": interface, "icebreakers": list(icebreakers)}
    rig["active"] = next(iter(icebreakers), None)
    return pc(name, intellect=3, skills={"hacking": 2}, rig=rig, **entry)


def sysop(**entry):
    """Rolls 1 Proficiency and 2 Ability, or 3 Ability to hack."""
    usual = {"secret": True, "zone": "remote", "weapons": [], "skills": {"sysops": 1}}
    return rival("Moth", intellect=3, **usual | entry)


def ice(kind, *protects, **entry):
    return {"kind": kind, "protects": list(protects or ["Vault"])} | entry


def server(*layers, subsystems=("Vault", "Lights"), **entry):
    return {
        "name": "Server",
        "difficulty": 2,
        "subsystems": [{"name": each} if isinstance(each, str) else each for each in subsystems],
        "ice": [ice(each) if isinstance(each, str) else each for each in layers],
    } | entry


def build(*cast, **scenario):
    data = {
        "game": "beanstalk",
        "title": "A test",
        "zones": ZONES,
        "party": [entry for entry in cast if "kind" not in entry],
        "opposition": [entry for entry in cast if "kind" in entry],
    }
    return GAME.read_scenario(data | scenario).build()


def scene(*cast, rulings=(), **scenario):
    """A table before initiative."""
    state = build(*cast or [pc(), rival()], **scenario)
    state.rulings = switched(GAME.rulings, rulings)
    return Table.start(GAME, state, seed=1)


def roll_initiative(table, **results):
    """Whoever is not named rolls nothing, which puts the party first."""
    table.gm.act("roll_initiative")
    while table.gm.busy:
        prompt = table.gm.prompts[0]
        if prompt.can_roll:
            table.gm.rolls(results.get(prompt.who, "nothing"), prompt=prompt.id)
        else:
            table.gm.chooses("decline", prompt=prompt.id)
    return table


def fight(*cast, **scenario):
    """A table in round 1, on the turn of the first player's character."""
    table = roll_initiative(scene(*cast, **scenario))
    table.seat(next(iter(table.seats))).act("take_turn")
    return table


def brawl(attacker=None, defender=None, *others, **scenario):
    """A fight in which Kade and the Guard are engaged."""
    attacker = (attacker or pc(weapons=["monoblade"])) | {"engaged_with": "Guard"}
    return fight(attacker, defender or rival(), *others, **scenario)


def run(system, *cast, **scenario):
    """Juno has accessed the system in round 1, and has a whole turn ahead in round 2."""
    if any(entry["name"] == "Moth" for entry in cast):
        system = system | {"sysops": ["Moth"]}
    table = fight(*cast or [runner()], systems=[system], **scenario)
    table.seat("juno").act("access_system")
    rolls(table, "1 success")
    next_turn(table, "juno")
    return table


def run_against(kind, *icebreakers, interface=None, **scenario):
    return run(server(kind), runner(*icebreakers, interface=interface), **scenario)


def rolls(table, net, *choices):
    """State the waiting roll and make these choices. Other symbols go unspent."""
    table.gm.rolls(str(net))
    chooses(table, *choices)


def chooses(table, *choices):
    for choice in choices:
        while choice not in options(table.gm):
            assert "done" in options(table.gm), f"{choice} is not among {options(table.gm)}"
            table.gm.chooses("done")
        table.seat(table.gm.prompts[0].seat).chooses(choice)
    while "done" in options(table.gm):
        table.gm.chooses("done")


def does(table, who, action, **arguments):
    """Act from the seat that the character belongs to."""
    table.seat(table.state.characters[who].seat).act(action, who, **arguments)


def attacks(table, net, *choices, who="kade", target="guard", action="attack"):
    """Attack with what is in hand."""
    weapons = table.state.characters[who].weapons
    weapon = next((id for id, weapon in weapons.items() if weapon.in_hand), "unarmed")
    does(table, who, action, weapon=weapon, target=target)
    rolls(table, net, *choices)


def breaks(table, net, *choices, subsystem="vault", who="juno"):
    does(table, who, "attempt_access", subsystem=subsystem)
    rolls(table, net, *choices)


def next_turn(table, who):
    """Everyone else passes until this character's next turn begins."""
    secret = table.state.characters[who].secret
    acted = table.state.characters[who].last_acted
    for _ in range(50):
        cast = table.state.characters
        if secret and cast[who].last_acted > acted:
            return
        if acting := [id for id, c in cast.items() if c.turn and not c.secret]:
            does(table, acting[0], "end_turn")
            continue
        ready = [id for id in cast if allowed(table, id, "take_turn")]
        if who in ready:
            does(table, who, "take_turn")
            return
        does(table, ready[0], "take_turn")
    raise AssertionError(f"{who} never has a turn")


def offers(table, who, action, **targets):
    seat = table.seat(table.state.characters[who].seat)
    named = (offer for offer in seat.offers(who) if offer.name == action)
    return [offer for offer in named if targets.items() <= offer.targets.items()]


def offer(table, who, action, **targets):
    return offers(table, who, action, **targets)[0]


def allowed(table, who, action, **targets):
    return any(not offer.refusal for offer in offers(table, who, action, **targets))


def refusal(table, who, action, **targets):
    return offer(table, who, action, **targets).refusal


def options(seat):
    """The seat's first prompt, as the cost of each option."""
    prompts = seat.prompts
    return {option.id: option.cost for option in prompts[0].options} if prompts else {}


def pool_of(preview):
    return Pool(**Counter(die.name for die in preview.dice))


def pool_for(table, who, action, **targets):
    return pool_of(offer(table, who, action, **targets).check)


def attack_pool(table, who="kade", target="guard"):
    """With the first weapon carried."""
    return pool_for(table, who, "attack", target=target)


def skill_pool(table, skill, who="kade"):
    """A loose Average check."""
    return pool_of(table.gm.preview(who=who, skill=skill))


def waiting_pool(table):
    return pool_of(table.gm.prompts[0].check)


def derived(table, who, name):
    return table.gm.view.cards[who].sheet.derived[name].value


def the(table, who):
    return table.state.characters[who]


def secret_ones(table):
    return [character for character in table.state.characters.values() if character.secret]


def the_ice(table, position=0):
    return list(table.state.systems["server"].ice.values())[position]


def the_run(table, who="juno"):
    return table.state.systems["server"].runs[who]


def breaker(table, kind):
    return the(table, "juno").rig.breakers[kind]


def injuries(table, who):
    return [suffered.injury for suffered in the(table, who).injuries]


def can_command(table, subsystem="vault", who="juno"):
    return allowed(table, who, "enact_command", subsystem=subsystem)


def heard(seat):
    return "\n".join(line.text for line in reversed(seat.feed()))


def all_shown_to(seat):
    """Everything that a player's page could be drawn from."""
    offered = [(o.name, o.targets, o.label, o.cost, o.refusal, o.check) for o in seat.offers()]
    return repr((seat.view, seat.feed(), seat.prompts, offered, seat.waiting_for, seat.stamp))
