"""`nightdeck serve`, which is also what plain `nightdeck` does."""

import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

import click

from nightdeck.cli.output import show

DEFAULT_PORT = 8347


@click.command()
@click.option("--host", default="0.0.0.0", help="Where to listen. By default, every interface.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for saved tables. By default, your user data folder.",
)
@click.option("--public-url", metavar="URL", help="The address that join links should use.")
@click.option("--no-browser", is_flag=True, help="Do not open the GM's page.")
def serve(
    host: str, port: int, data: Path | None, public_url: str | None, no_browser: bool
) -> None:
    """Start the table. The first link that it prints is the GM's."""
    from platformdirs import user_data_path

    from nightdeck.store.campaigns import Store
    from nightdeck.web import server
    from nightdeck.web.addresses import Addresses, public_origin

    public_url = public_url and public_origin(public_url)
    folder = data or user_data_path("nightdeck", appauthor=False)
    with closing(Store(folder)) as store, server.listen(host, port) as listener:
        addresses = Addresses(host, listener.getsockname()[1], public_url)
        link = f"{addresses.own}/gm/{store.gm_key}"
        show("Nightdeck is running. This is the GM's link, so keep it to yourself:")
        show(f"  {link}")
        show(f"Players join by the QR code on your screen. Tables are saved in {folder}.")
        show("Press Ctrl-C to stop.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run(server.create_app(store, addresses), listener)
