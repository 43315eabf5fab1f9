"""The options that several commands share."""

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
seed_option = click.option("--seed", type=int, metavar="N", help="The same N gives the same dice.")
ruling_option = click.option(
    "--ruling",
    "rulings",
    multiple=True,
    metavar="ID[=NAME]",
    help="Play by a ruling's other reading. Repeat it for several.",
)
