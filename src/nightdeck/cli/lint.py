import click

import nightdeck
from nightdeck.cli.options import json_option
from nightdeck.cli.output import complain, show, show_json
from nightdeck.errors import BadInput


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@json_option
def lint(files: tuple[str, ...], as_json: bool) -> None:
    """Check scenario files for mistakes.

    The first mistake in each file is given with its place and a fix. The status is 2 if any
    file has one.
    """
    results = []
    for file in files:
        problem = _problem(file)
        results.append({"file": file, "ok": problem is None, "problem": problem})
        if problem:
            complain(problem)
        elif not as_json:
            show(f"{file}: ok")
    if as_json:
        show_json(results)
    if not all(result["ok"] for result in results):
        raise click.exceptions.Exit(2)


def _problem(file: str) -> str | None:
    try:
        nightdeck.load(file)
    except BadInput as error:
        return str(error)
    return None
