"""The editor's two sheets: the network with all that is in it, and its designs of ICE."""

from collections import Counter
from collections.abc import Iterator

from nightdeck.engine import maps
from nightdeck.games.cyberspace import sheet
from nightdeck.games.cyberspace.catalog import DISTANCES, ICE_FUNCTIONS, ICE_POWERS, RIGHTS
from nightdeck.games.cyberspace.ending import jobs
from nightdeck.games.cyberspace.figures import Design
from nightdeck.games.cyberspace.ice import release
from nightdeck.games.cyberspace.knowledge import Facts
from nightdeck.games.cyberspace.network.building import usual_controller
from nightdeck.games.cyberspace.network.plan import Node
from nightdeck.games.cyberspace.state import DATA_JOBS, NODE_JOBS, Run
from nightdeck.games.cyberspace.views.drawing import empty_sheet
from nightdeck.games.cyberspace.wording import what_network_is, what_node_is

ICE_SHEET = "ice"
SHORT_COMMANDS = {"switch": "On/off", "link-status": "Link Status"}


def parted(id: str) -> tuple[str, str, str]:
    """A part's id is its kind, the id of a thing and, for some tokens, which of that thing's."""
    kind, thing, detail, *_ = *id.split("/", 2), "", ""
    return kind, thing, detail


def command_name(id: str) -> str:
    return SHORT_COMMANDS.get(id, id.capitalize())


def job_name(job: str) -> str:
    return job.replace("_", " ")


def sheets_of(run: Run) -> list[maps.Sheet]:
    return [_network(run), _designs(run)]


def _network(run: Run) -> maps.Sheet:
    """The GM's map of play, without what moves and with what only the editor shows."""
    network, facts = run.network, Facts(run)
    tokens: dict[str, list[maps.Token]] = {}
    for id, token in (*_contents(run), *_sentries(run)):
        tokens.setdefault(id, []).append(token)
    drawn = empty_sheet(facts)
    drawn.note = what_network_is(run)
    if not jobs(run):
        drawn.note += ". There is no job yet: tap some data or a node to make it one."
    for box, node in zip(drawn.nodes, network.nodes.values(), strict=True):
        box.note = " · ".join([what_node_is(facts, node.id), *_features(run, node)])
        box.tokens = [*tokens.get(node.id, ()), *_guards(node)]
    for edge, link in zip(drawn.edges, network.links.values(), strict=True):
        edge.secret = link.secret
    return drawn


def _features(run: Run, node: Node) -> Iterator[str]:
    features = {
        "way in": node.in_reach,
        node.grade: node.type == "a" and node.grade != "general",
        "wireless": node.wireless,
        f"lag {DISTANCES[node.distance].modifier}": node.type == "l",
        "restricted": node.restricted,
        "Kaleidoscope": node.kaleidoscope,
        "Barrier": node.barrier is not None,
        "IntruderSystems": node.intruder_systems,
    }
    yield from (name for name, has_it in features.items() if has_it)
    if node.controller not in ("", usual_controller(run.network, node)):
        yield f"run by {run.network.nodes[node.controller].name}"


def _contents(run: Run) -> Iterator[tuple[str, maps.Token]]:
    """Data, and the parts of the goal, each with the id of its node."""

    def marks(kinds: tuple[str, ...], id: str) -> Iterator[maps.Token]:
        for job in kinds:
            if id in getattr(run.goal, job):
                name = f"★ Job: {job_name(job)}"
                yield maps.Token(id=f"job/{id}/{job}", name=name, style="goal", path="goal")

    for id, data in run.network.data.items():
        path = f"network.data.{id}"
        yield data.node, maps.Token(id=f"data/{id}", name=data.name, style="data", path=path)
        yield from ((data.node, token) for token in marks(DATA_JOBS, id))
    for id in dict.fromkeys(id for job in NODE_JOBS for id in getattr(run.goal, job)):
        yield from ((id, token) for token in marks(NODE_JOBS, id))


def _sentries(run: Run) -> Iterator[tuple[str, maps.Token]]:
    """By design, as a file lists them, and each where it is now."""
    for id, design in run.designs.items():
        for ice in run.running():
            if ice.design == id:
                token = maps.Token(id=f"ice/{ice.id}", name=design.name, path=f"designs.{id}")
                token.style = "ice opposition"
                yield ice.at, token


def _guards(node: Node) -> Iterator[maps.Token]:
    for command, rights in node.protected.items():
        name = f"{command_name(command)}: {RIGHTS[rights]}"
        yield maps.Token(id=f"rights/{node.id}/{command}", name=name, style="guard")
    for command in dict.fromkeys(node.alerts):
        name = f"{command_name(command)}: alert"
        yield maps.Token(id=f"alert/{node.id}/{command}", name=name, style="guard")


def _designs(run: Run) -> maps.Sheet:
    used, most = sum(release.in_use(run).values()), sum(release.capacity(run).values())
    boxes = [
        maps.Node(
            id=f"design/{id}",
            name=design.name,
            note=_design_note(run, design),
            style="design",
            tokens=list(_powers(id, design)),
            cell=(n % 3, n // 3),
            path=f"designs.{id}",
        )
        for n, (id, design) in enumerate(run.designs.items())
    ]
    note = f"What alerts release. The network supports {most} points of it, and runs {used}."
    return maps.Sheet(id=ICE_SHEET, name="ICE", note=note, nodes=boxes, edges=[])


def _design_note(run: Run, design: Design) -> str:
    kind = ICE_FUNCTIONS[design.function].name
    if design.of_class.wild_card:
        kind = f"{kind.removesuffix(' ICE')} {design.of_class.name}"
    return " · ".join(
        [
            f"{kind}, d{sheet.design_die(run, design)}",
            f"alert {design.released_from}" if design.copies else "never released",
            "from outside" if design.outside else f"uses {design.of_class.cost}",
            f"powers {release.extra_powers(design)}/{release.allowance(run, design)}",
        ]
    )


def _powers(id: str, design: Design) -> Iterator[maps.Token]:
    names = {
        power: f"{'Advanced ' * (power in design.advanced)}{ICE_POWERS[power].name}"
        for power in design.powers
        if power not in ("enhanced", "size")
    }
    for trait, times in Counter(design.enhanced).items():
        names[trait] = f"Enhanced {trait.capitalize()}" + f" x{times}" * (times > 1)
    if design.size:
        names["size"] = f"Size {design.size:+}"
    for key, name in names.items():
        yield maps.Token(id=f"power/{id}/{key}", name=name, style="power", path=f"designs.{id}")
