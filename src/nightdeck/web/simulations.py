"""The pages of a simulation, for the GM alone: its progress, its findings and its plays."""

from collections.abc import Mapping
from threading import Thread
from urllib.parse import urlencode

from anyio import to_process
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from nightdeck.content.shipped import shipped
from nightdeck.engine.schema import conform
from nightdeck.errors import BadInput
from nightdeck.names import find
from nightdeck.pages.render import render
from nightdeck.sim import variants
from nightdeck.sim.questions import Findings
from nightdeck.sim.results import Results
from nightdeck.sim.trial import Position
from nightdeck.web import downloads
from nightdeck.web.admission import require_gm, rooms_of
from nightdeck.web.forms import fields_of
from nightdeck.web.jobs import Asked, Job
from nightdeck.web.kept import Kept

MOST_KEPT = 20


def kept_jobs() -> Kept[Job]:
    return Kept(MOST_KEPT, "That simulation is no longer kept. Run it again.")


def _jobs(request: Request) -> Kept[Job]:
    require_gm(request)
    jobs: Kept[Job] = request.app.state.simulations
    return jobs


def _job(request: Request) -> Job:
    return _jobs(request)[request.path_params["job"]]


def _findings(request: Request) -> Findings:
    if (findings := _job(request).findings) is None:
        raise BadInput("That simulation has no results.")
    return findings


async def _source(request: Request, form: Mapping[str, str]) -> str | Position:
    if earlier := form.get("again"):
        return _jobs(request)[earlier].source
    if campaign := await rooms_of(request).find(form.get("table", "")):
        return Position.of(campaign.table)
    # Only a shipped scenario can be named, so that no request leads to a file.
    return find("scenario", form.get("scenario", ""), [listing.id for listing in shipped()])


async def start(request: Request) -> Response:
    """One runs at a time, so starting another stops the last."""
    jobs = _jobs(request)
    form = await fields_of(request)
    asked = conform({name: form[name] for name in Asked.__struct_fields__ if name in form}, Asked)
    job = Job(await _source(request, form), asked)
    for earlier in jobs:
        earlier.stop.set()
    Thread(target=job.run, daemon=True).start()
    return RedirectResponse(f"/sim/{jobs.add(job)}", 303)


async def cancel(request: Request) -> Response:
    _job(request).stop.set()
    return RedirectResponse(f"/sim/{request.path_params['job']}", 303)


def _chosen(request: Request) -> Results:
    findings = _findings(request)
    numbered = {str(n): results for n, results in enumerate(findings.variants)}
    return numbered.get(request.query_params.get("variant", ""), findings.main)


async def page(request: Request) -> Response:
    from nightdeck.sim import report  # Its charts bring in exact odds, which would slow start-up.

    job, id = _job(request), request.path_params["job"]
    if job.running:
        return HTMLResponse(render("simulating.html", job=job, id=id))
    table = (
        job.source.table()
        if isinstance(job.source, Position)
        else variants.start(job.source, (), {})
    )
    game = table.game
    return HTMLResponse(
        render(
            "simulation.html",
            job=job,
            id=id,
            title=table.state.title,
            chosen=job.findings and _chosen(request),
            charts=report.charts,
            tactics=list(game.playtest.tactics),
            dials=game.playtest.dials(table.state),
            rulings={id: ruling for id, ruling in game.rulings.items() if ruling.others},
        )
    )


async def transcript(request: Request) -> Response:
    results = _chosen(request)
    play = results.number_of(request.query_params.get("play", "typical"))
    lines = await to_process.run_sync(results.trial.transcript, play)
    variant = urlencode({"variant": request.query_params.get("variant", "")})
    back = f"/sim/{request.path_params['job']}?{variant}"
    return HTMLResponse(
        render("transcript.html", results=results, play=play, lines=lines, back=back)
    )


async def download(request: Request) -> Response:
    from nightdeck.sim import report

    findings = _findings(request)
    if "csv" in request.query_params:
        text, kind = report.spreadsheet(findings), "csv"
    else:
        text, kind = await to_process.run_sync(report.html, findings), "html"
    return downloads.download(f"simulation.{kind}", text, f"text/{kind}")


ROUTES = [
    Route("/sim", start, methods=["POST"]),
    Route("/sim/{job}", page),
    Route("/sim/{job}/cancel", cancel, methods=["POST"]),
    Route("/sim/{job}/play", transcript),
    Route("/sim/{job}/report", download),
]
