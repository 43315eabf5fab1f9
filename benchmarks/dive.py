"""One second of a Cyberdiving dive, on Zendai and on a site ten times its size."""

import time
import tomllib
from importlib.resources import files

from nightdeck.engine.schema import conform
from nightdeck.engine.state import GM
from nightdeck.engine.table import Table
from nightdeck.games.cyberdiving.game import GAME
from nightdeck.pages.page import Lobby, Page

ZENDAI = files("nightdeck.games.cyberdiving") / "scenarios" / "zendai.toml"
LOBBY = Lobby("/t/x", "/join/x", {}, "http://127.0.0.1", list, list)
WAIT = 10


def towers(copies, awake_in, *, alarmed):
    """Copies of Zendai, one above another. Kira waits in a room that no ICE can reach."""
    zendai = tomllib.loads(ZENDAI.read_text(encoding="utf-8"))
    site = {key: [] for key in ("layers", "places", "links", "ice", "objects")}
    for n in range(copies):
        up = 11 * n - 50

        def named(entry, *keys):
            return entry | {key: f"{entry[key]} {n}" for key in keys}

        site["layers"] += [each | {"number": each["number"] + up} for each in zendai["layers"]]
        for place in zendai["places"]:
            site["places"].append(named(place, "name") | {"layer": place.get("layer", 0) + up})
        site["links"] += [named(link, "from", "to") for link in zendai["links"]]
        site["links"] += [{"from": f"Boardroom {n - 1}", "to": f"Heartwood {n}"}] * bool(n)
        site["objects"] += [named(thing, "name", "at") for thing in zendai["objects"]]
        for ice in zendai["ice"]:
            post = "search" if alarmed else ice.get("post", "dormant")
            route = [f"{stop} {n}" for stop in ice.get("route", ())]
            awake = (
                {"post": post, "route": route} if n < awake_in else {"post": "dormant", "route": []}
            )
            site["ice"].append(named(ice, "at") | awake)
    site["places"].append({"name": "Cell", "layer": -50})
    scene = {"game": GAME.id, "title": "Towers", "level": 6, "entry": "Torii Gate 0"}
    scene |= {"divers": [zendai["divers"][0] | {"start": "Cell"}], "goal": {"seconds": 3600}}
    table = Table.start(GAME, conform(scene | site, GAME.scenario).build(), seed=1)
    table.seat("kira").act("jack_in")
    return table


def milliseconds(work, times=9):
    def once():
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return 1000 * sorted(once() for _ in range(times))[times // 2]


def seconds():
    print("Places, ICE, awake: the rules' time for a second, and a whole one-second action")
    for alarmed in (False, True):
        for copies, awake_in in (1, 1), (10, 1), (10, 10):
            table = towers(copies, awake_in, alarmed=alarmed)
            kira, dive = table.seat("kira"), table.state
            one = milliseconds(lambda: kira.act("end_turn"))
            # What both actions spend on the snapshot drops out of the difference.
            each = (milliseconds(lambda: kira.act("wait")) - one) / (WAIT - 1)
            sizes = f"{len(dive.site.places)}, {len(dive.ice)}, {len(dive.awake)}"
            print(f"{sizes}: {each:.2f} ms, {one:.1f} ms")


def pages():
    for copies in (1, 10):
        table = towers(copies, copies, alarmed=False)
        for seat, lobby in ("kira", None), (GM, LOBBY):
            took = milliseconds(lambda: Page(GAME, table.seat(seat), {}, lobby).board())
            print(f"The page of {seat}, {len(table.state.site.places)} places: {took:.1f} ms")


def main():
    seconds()
    pages()
