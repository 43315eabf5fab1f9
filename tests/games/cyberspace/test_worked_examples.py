"""The book's examples, with its dice where it gives them. Its slips are noted where they fall."""

import nightdeck
from nightdeck.games.cyberspace.editor.problems import most_attached, problems
from nightdeck.games.cyberspace.game import GAME
from nightdeck.games.cyberspace.ice.release import capacity
from tests.games.cyberspace.tables import Play, hacker

FRIENDS = "bo", "cy", "di"


def example_network(*rulings):
    return Play(nightdeck.load("cyberspace/example-network", rulings=rulings).gm.editable)


def test_a_group_enters_a_network():
    ports = [f"Port {n}" for n in range(1, 8)]
    nodes = [{"name": name, "type": "a", "in_reach": name == "Port 1"} for name in ports]
    nodes += [{"name": "Hub", "type": "s"}, {"name": "Gate", "type": "x"}]
    links = [{"from": name, "to": "Hub"} for name in (*ports, "Gate")]
    file = {
        "game": "cyberspace",
        "title": "Group entry",
        "hackers": [hacker(), *(hacker(name, hacking=4, deck="pawnshop") for name in FRIENDS)],
        "nodes": [*nodes, {"name": "Beyond", "type": "s"}],
        "links": [*links, {"from": "Gate", "to": "Beyond"}],
    }
    play = Play(GAME.read_scenario(file).build())

    play.do("ada", "jack_in", node="port-1")
    play.do("ada", "log_in", "Log in: 6", "System: 4", mode="hacking")
    assert (play.ada.at, play.ada.rights) == ("hub", "user")
    assert play.view().consoles["ada"].companions == 3
    play.do("ada", "examine", "Examine: 9", node="hub")
    assert "Node 2 is an s-Node, d6, with 8 links." in play.feed()
    play.do("ada", "request_admin", "Request Admin: 7", "System: 3")
    assert play.sums["Request Admin"] == {"Request Admin": -2}
    play.do("ada", "report", "Report: 3", node="hub")
    assert sorted(node.type for node in play.view().nodes.values()) == ["", *"aaaaaaa", "s"]
    play.do("ada", "create_group", "Create a Group: 11", "System: 5")
    assert play.view().network == "System d6"

    for friend in FRIENDS:
        play.do(friend, "jack_in", node="port-1")
        play.do(friend, "join_group", "Join: 2")
    assert play.view().group == ["ada", *FRIENDS]
    for who in "ada", *FRIENDS:
        play.do(who, "move", node="gate")
    for friend, roll in zip(FRIENDS, (4, 5, 3), strict=True):
        play.do(friend, "support", f"Support: {roll}", target="ada", skill="notice")
    assert play.adds("di", "support", target="ada", skill="notice") == {"Trying again": -1}
    play.do("ada", "examine", "Examine: 4", "System: 5", node="gate")
    assert play.sums["Examine"] == {"Support": 2}
    assert "is an x-Node, with 2 links." in play.feed()
    for who in *FRIENDS, "ada":
        play.do(who, "move", "Leave: 4", node="beyond")
    assert {persona.at for persona in play.run.party()} == {"beyond"}
    assert play.alert == 0


def test_the_example_network_is_as_the_book_draws_it():
    run = example_network().run
    network = run.network

    assert (len(network.nodes), len(network.links), most_attached(network)) == (15, 14, 15)
    assert capacity(run) == {"x-access": 4, "x-cams": 4, "x-data": 5, "master": 4}
    assert sum(capacity(example_network("ice-capacity").run).values()) == 18
    assert network.nodes["store"].controller == "s-data"
    assert not list(problems(run))


def all_move(play, node, *dice):
    for friend in "john", "mark":
        play.do(friend, "move", *dice, node=node)


def the_run():
    """The book contests challenges while all is calm."""
    play = example_network("challenge-calm")
    for friend in "john", "mark":
        play.edit(f"personas.{friend}.bennies", 0)
    play.edit("personas.andrew.bennies", 2)
    do = play.do

    do("andrew", "jack_in", node="office")
    do("andrew", "log_in", "Log in: 8", "System: 4", mode="hacking")
    assert "is a d8: 5 links." in play.feed("andrew")
    do("andrew", "request_admin", "Request Admin: 6", "System: 3")
    assert play["andrew"].session.admin_of == ["s-access"]
    do("andrew", "create_group", "Create: 3", "benny", "Create: 7", "System: 5")
    assert play.sums["Create"] == {"Group account": -2, "Hacker": 1}
    for friend in "john", "mark":
        do(friend, "jack_in", node="office")
        do(friend, "join_group", "Join: 4")

    do("andrew", "move", node="x-access")
    all_move(play, "x-access")
    do("andrew", "examine", "Examine: 4", "System: 3", node="x-access")
    do("andrew", "move", "Leave: 6", node="master")
    all_move(play, "master", "Leave: 4")

    do("john", "support", "Support: 4", target="andrew", skill="notice")
    do("mark", "support", "Support: 3", target="andrew", skill="notice")
    do("andrew", "examine", "Examine: 3", node="master")
    assert "is an s-Node, with 3 links." in play.feed("andrew")
    do("john", "support", "Support: 9", target="andrew", skill="notice")
    do("mark", "support", "Support: 4", target="andrew", skill="notice")
    do("andrew", "examine", "Examine: 6", node="master")
    assert "is the Master s-Node, d10 Wild Card, with 3 links." in play.feed("andrew")

    do("john", "support", "Support: 4", target="andrew", skill="investigation")
    challenged = "Support: 1 3", "Challenge: 10", "System: 8"
    do("mark", "support", *challenged, target="andrew", skill="investigation")
    do("andrew", "investigate", "Investigate: 5")
    assert "from some cameras to a data store" in play.feed("andrew")
    assert play.alert == 0

    do("andrew", "move", node="x-data")
    all_move(play, "x-data")
    do("andrew", "examine", "Examine: 6", "System: 5", node="x-data")
    leaving = "Leave: 1 1", "benny", "Leave: 1 5", "Challenge: 10", "System: 14"
    do("andrew", "move", *leaving, "Challenge: 7", "System: 6", node="s-data")
    assert play.sums["Challenge"] == {"Hacker": 1, "Thorough check": -1}  # The book omits the -1.
    assert (play.alert, play["andrew"].at) == (1, "x-data")

    do("andrew", "move", "Leave: 6", "System: 5", node="s-data")
    all_move(play, "s-data", "Leave: 5", "System: 4")
    do("andrew", "examine", "Examine: 4", node="s-data")
    do("andrew", "move", "Leave: 4", node="store")
    do("andrew", "examine", "Examine: 4", node="store")
    do("andrew", "move", "Leave: 4", node="s-data")
    do("andrew", "request_admin", "Request Admin: 7", "System: 3")

    assert not play.offer("andrew", "delete", node="store").cost.startswith("illegal")
    do("andrew", "delete", "Challenge: 6", "System: 4", node="store")
    assert play.sums["Challenge"] == {"Hacker": 1, "Admin": 1, "Flagged": -1}
    assert (play.alert, play["ghost-ice-1"].at, play.run.orders) == (2, "x-data", [])

    play.next_round()
    play.next_round(*["Notice ICE: 5"] * 3)
    assert play.sums["Notice ICE"] == {"Ethereal": -4}
    assert (play["ghost-ice-1"].at, len(play.view("andrew").cards)) == ("s-data", 3)

    do("andrew", "move", "Leave: 5", node="x-data")
    all_move(play, "x-data", "Leave: 4")
    failing = "Leave: 5", "System: 7", "Resist demotion: 5", "System: 6"
    do("andrew", "move", *failing, node="master")
    session = play["andrew"].session  # The book counts two alerts for that one roll.
    assert (play.alert, session.suspended, play["andrew"].rights) == (3, True, "user")

    play.gm("raise_alert", offender="andrew")
    return play


def test_the_seventeen_steps_of_the_run():
    play = the_run()

    assert play.alert == 4
    assert all(persona.session.suspended for persona in play.run.party())
    combat = play.view("gm").cards["combat-ice-1"]
    assert (combat.node, combat.details[0]) == ("x-data", "d6, Parry 6, Toughness 8.")

    play.edit("ice.combat-ice-1.by_hand", True)
    play.do("john", "move", node="master")
    assert play["john"].at == "x-data"

    play.edit("house.dump_shock", 0)
    play.gm("shut_down", node="office")
    play.next_round()
    assert len(play.run.inside()) == 3
    play.next_round()
    assert (play.run.inside(), play.run.outcome) == ([], "lost")


def test_the_finale():
    play = the_run()
    table, do = play.table, play.do
    for piece in "andrew", "john", "mark", "ghost-ice-1":
        play.gm("put", target=piece, node="master")
    play.edit("ice.combat-ice-1.by_hand", True)
    play.hands = {
        "network": ["5S 7S 10H", "QC 9C 9H"],
        "ghost-ice-1": ["6C 2S", "JC KD"],
        "combat-ice-1": ["6H 9H", "9D 8S"],
        "andrew": ["KC", "8C"],
        "john": ["KS", "5D"],
        "mark": ["5D", "3S"],
    }

    def order():
        return " ".join(turn.card for turn in table.gm.view.order)

    play.next_round()
    play.edit("ice.combat-ice-1.by_hand", False)
    assert order() == "KS KC 10H 9H 7S 6H 6C 5S 5D 2S"
    do("john", "support", "Support: 11", target="andrew", skill="lockpicking")
    table.seat("andrew").act("request_super_admin")
    table.gm.adjust(d6=1)  # An adventure card.
    table.seat("andrew").rolls("6 + 4")
    for net in "4", "3", "4":  # The Master's answer, and two attacks that come to 4 and 5.
        table.gm.rolls(net)
    assert "Andrew versus Master: 5 against 4, success." in play.feed("andrew")
    assert (play["andrew"].rights, play["andrew"].session.suspended) == ("super-admin", True)
    assert play.feed("andrew").count("attacks Andrew, and misses.") == 2

    mark = "Attack: 11", "Damage: 4"
    next_round = "Attack Andrew: 6", "Damage: 7", "Attack Andrew: 2", "Recover: 9"
    do("mark", "attack", *mark, *next_round, target="combat-ice-1")
    assert order() == "KD QC JC 9H 9D 9C 8S 8C 5D 3S"
    assert (play["combat-ice-1"].shaken, play["andrew"].shaken) == (False, False)

    do("andrew", "delete", "Delete: 6", "System: 5", node="store")
    assert play.sums["Delete"] == {
        "Remote access": -1,
        "Hacker": 1,
        "Suspended": -2,
        "SuperAdmin": 2,
    }
    assert "Andrew versus the network: 6 against 5, success." in play.feed("andrew")
    do("john", "jack_out")
    do("mark", "jack_out")
    assert not play.run.network.data["the-archive"].deleted  # The book ends the mission here.
    do("andrew", "jack_out")
    assert play.run.outcome == "won"
