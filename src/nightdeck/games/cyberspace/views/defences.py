"""The network's side of a run: its alert, its capacity for ICE, and its designs."""

from math import ceil

from msgspec import Struct

from nightdeck.games.cyberspace import sheet
from nightdeck.games.cyberspace.catalog import ALERTS
from nightdeck.games.cyberspace.figures import Design
from nightdeck.games.cyberspace.ice import release
from nightdeck.games.cyberspace.security import alerts
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.wording import powers_of, system_die, what_design_is


class AlertView(Struct, kw_only=True):
    raised: bool
    level: int | None
    """For the players, the level that they last read, if they have."""
    stale: bool
    """It may have changed since then."""
    summary: str = ""
    # For the GM alone.
    levels: list[int] = []
    minutes_left: int | None = None
    log: list[str] = []
    reports: dict[str, str] = {}
    """By name, where the network last knew each offender to be."""


class Source(Struct):
    node: str
    name: str
    used: int
    most: int


class DesignView(Struct):
    subject: str
    name: str
    what: str
    powers: list[str]
    cost: int
    released_from: int
    running: int
    path: str


def alert_view(run: Run, *, is_gm: bool) -> AlertView:
    alert = run.alert
    shown = is_gm or run.house.alerts_shown or not alert.level
    level = alert.level if shown else run.known.alert or None
    summary = ALERTS[f"level-{level or 1}"].summary if alert.level else ""
    view = AlertView(raised=alert.level > 0, level=level, stale=not shown, summary=summary)
    if is_gm:
        nodes = run.network.nodes
        view.levels, view.log = run.network.alert_levels, alert.log[::-1]
        view.minutes_left = ceil(alerts.seconds_left(run) / 60) if alert.level else None
        view.reports = {run.personas[p].name: nodes[at].name for p, at in alert.reports.items()}
    return view


def sources(run: Run) -> list[Source]:
    nodes, used = run.network.nodes, release.in_use(run)
    capacity = release.capacity(run).items()
    return [Source(id, nodes[id].name, used.get(id, 0), most) for id, most in capacity]


def design_views(run: Run) -> list[DesignView]:
    return [_design_view(run, id, design) for id, design in run.designs.items()]


def _design_view(run: Run, id: str, design: Design) -> DesignView:
    die = system_die(sheet.design_die(run, design), design.of_class.wild_card)
    return DesignView(
        subject=f"design/{id}",
        name=design.name,
        what=f"{what_design_is(design)}, {die}",
        powers=powers_of(design),
        cost=0 if design.outside else design.of_class.cost,
        released_from=design.released_from,
        running=sum(ice.design == id for ice in run.running()),
        path=f"designs.{id}",
    )
