"""Small runs to test on, and the table talk that moves them along.

Unless a test says otherwise, Ada has a d10 in hacking, a deck of d8s and no Bennies. The network
is a d8 Domain of d6 nodes: Port (a) - Hub (s) - Gate (x) - Core (the Master), with Store (b) and
Cam (d) off the Hub. Every roll waits, so a test states all the dice that fall.
"""

from nightdeck.engine.state import GM
from nightdeck.engine.table import Table
from nightdeck.games.cyberspace.game import GAME
from nightdeck.games.cyberspace.knowledge import outlook
from nightdeck.games.cyberspace.learning import learn, learn_links
from nightdeck.games.cyberspace.personas import Session

NODES = {"Port": "a", "Hub": "s", "Gate": "x", "Core": "s", "Store": "b", "Cam": "d"}
LINKS = "Port-Hub", "Hub-Gate", "Gate-Core", "Hub-Store", "Hub-Cam"
HIGH_CARDS = [rank + suit for suit in "SHDC" for rank in "AKQ"]

ADMIN = {"admin_of": ["hub"]}
SUPER = {"super_admin": True}
PASSED = "Challenge: 9", "System: 1"


def stored(**features):
    return [{"name": "Files", "at": "Store"} | features]


def hacker(name="Ada", **entry):
    return {"name": name, "hacking": 10, "deck": "professional", "bennies": 0} | entry


def file(*hackers, nodes=None, links=None, **scenario):
    """`nodes` and `links` change or add to the usual ones, by name and by "From-To"."""
    usual = {name: {"type": kind} for name, kind in NODES.items()}
    usual["Port"]["in_reach"] = usual["Core"]["master"] = True
    nodes, links = nodes or {}, {link: {} for link in LINKS} | (links or {})
    return {
        "game": "cyberspace",
        "title": "A test",
        "hackers": list(hackers or [hacker()]),
        "nodes": [{"name": n} | usual.get(n, {}) | nodes.get(n, {}) for n in usual | nodes],
        "links": [dict(zip(("from", "to"), k.split("-"), strict=True)) | links[k] for k in links],
        "network": {"die": 8} | scenario.pop("network", {}),
        "house": {"impostor_odds": 0, "dump_shock": 0} | scenario.pop("house", {}),
    } | scenario


def outside(*hackers, **scenario):
    return Play(GAME.read_scenario(file(*hackers, **scenario)).build())


def inside(*hackers, at="hub", alert=0, known=True, session=None, **scenario):
    """All have accounts, stand in one node and know the whole map. It is Ada's card in round 1."""
    run = GAME.read_scenario(file(*hackers, **scenario)).build()
    for node in run.network.nodes.values() if known else ():
        learn(run, node, "address", "type", "die", "controller", "features", "protections")
    for node in run.network.nodes.values() if known else ():
        learn_links(run, node)
    run.known.data, run.known.network_die = list(run.network.data) * known, known
    run.alert.level = run.known.alert = alert
    for n, persona in enumerate(run.party()):
        persona.at, persona.has_run = at, True
        own = {} if n else session or {}
        persona.session = Session(
            **{"entry": "port", "account": True, "challenged": alert > 0} | own
        )
    play = Play(run)
    play.gm("play_on")
    return play


class Play:
    """Dice are given in order, as "Title: roll" with no modifier. Anything else is a choice.

    Unless `hands` says otherwise, personas are dealt high cards in their order, and go first.
    """

    def __init__(self, run):
        run.dice_wait = run.real_cards = True
        run.bennies = 0
        for figure in (*run.personas.values(), *run.people.values()):
            figure.waits_for = "every-roll"
        self.table = Table.start(GAME, run, seed=1)
        self.hands = {}
        self.sums = {}
        """What was added to the latest roll of each title."""

    @property
    def run(self):
        return self.table.state

    def __getitem__(self, id):
        return self.run.figure(id)

    @property
    def ada(self):
        return self["ada"]

    @property
    def alert(self):
        return self.run.alert.level

    def view(self, seat="ada"):
        return self.table.seat(seat).view

    def feed(self, seat="ada"):
        return " ".join(line.text for line in reversed(self.table.seat(seat).feed()))

    def edit(self, path, value):
        self.table.gm.edit(path, value)

    def do(self, who, action, *dice, **targets):
        """Take an action by the rules, passing cards until there is one that allows it."""
        dice = list(dice)
        for _ in range(20):
            offer = self.offer(who, action, **targets)
            if offer is None or ("card" not in offer.refusal and "No move" not in offer.refusal):
                break
            self._pass(dice)
        self.table.seat(self[who].seat).attempt(action, who, self._handles(who, targets))
        self._answer(dice, all_of_them=True)

    def gm(self, action, *dice, **targets):
        self.table.gm.attempt(action, None, targets)
        self._answer(list(dice), all_of_them=True)

    def next_round(self, *dice):
        dice, round = list(dice), self.run.round
        while self.run.round == round and not self.run.outcome:
            self._pass(dice)
        assert not dice

    def offer(self, who, action, **targets):
        """As the seat itself is offered it."""
        wanted = self._handles(who, targets).items()
        offers = (o for o in self.table.seat(self[who].seat).offers(who) if o.name == action)
        return next((o for o in offers if all(o.targets.get(k, v) == v for k, v in wanted)), None)

    def adds(self, who, action, **targets):
        """The modifiers that the seat is shown beforehand."""
        return _amounts(self.offer(who, action, **targets).check)

    def _handles(self, who, targets):
        run, named = self.run, dict(targets)
        for key in {"node", "target", "of"} & named.keys():
            kind, _, id = named[key].rpartition("/")
            if thing := run.network.nodes.get(id) or run.figure(id):
                named[key] = f"{kind}/" * bool(kind) + outlook(run, self[who]).handle(thing)
        return named

    def _pass(self, dice):
        slot = self.run.slot
        self.table.gm.attempt(*(("end_turn", slot.who) if slot else ("play_on", GM)), {})
        self._answer(dice)

    def _answer(self, dice, *, all_of_them=False):
        gm = self.table.gm
        while prompts := list(self.table.timeline.pending.values()):
            request = prompts[0]
            title = getattr(request, "question", None) or request.check.title
            if request.name == "cards":
                gm.rolls(self._hand(request.piece.id, request.check.count))
                continue
            assert dice, f"the table still asks {request.piece.name} for {title!r}"
            stated, _, net = dice.pop(0).rpartition(": ")
            if stated:
                assert title.startswith(stated), f"the table asks for {title!r}, not {stated!r}"
                self.sums[stated] = _amounts(request.check, parts=request.check.parts())
                gm.rolls(net)
            else:
                gm.chooses(net)
        assert not (dice and all_of_them), f"nobody asked for {dice}"

    def _hand(self, who, count):
        if self.hands.get(who):
            return self.hands[who].pop(0)
        if who in self.run.personas:
            first = 3 * list(self.run.personas).index(who)
            return " ".join(HIGH_CARDS[first : first + count])
        return " ".join(
            f"{rank}{'C' if who == 'network' else 'H'}" for rank in (9, 8, 7, 6, 10)[:count]
        )


def _amounts(check, parts=None):
    effects = ((part.source, part.effect) for part in (check.parts if parts is None else parts))
    return {source: effect if effect[0] == "d" else int(effect) for source, effect in effects}
