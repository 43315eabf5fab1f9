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

    A file that does not load is given its first mistake, and one that does every problem of its
    network, each with its place and a fix. The status is 2 if any file has one.
    """
    results = []
    for file in files:
        problems = _problems(file)
        first = next(iter(problems), None)
        results.append({"file": file, "ok": not problems, "problem": first, "problems": problems})
        for problem in problems:
            complain(problem)
        if not (problems or as_json):
            show(f"{file}: ok")
    if as_json:
        show_json(results)
    if not all(result["ok"] for result in results):
        raise click.exceptions.Exit(2)


def _problems(file: str) -> list[str]:
    try:
        table = nightdeck.load(file)
    except BadInput as error:
        return [str(error)]
    cartographer = table.game.cartographer
    problems = cartographer.problems(table.state) if cartographer else ()
    return [f"{file}: {problem.text}" for problem in problems]
