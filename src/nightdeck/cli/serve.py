"""`nightdeck serve`, which is also what plain `nightdeck` does."""

import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

import click

from nightdeck.cli.files import data_option
from nightdeck.cli.output import show

DEFAULT_PORT = 8347


@click.command()
@click.option("--host", default="0.0.0.0", help="Where to listen. By default, every interface.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@data_option
@click.option("--public-url", metavar="URL", help="The address that join links should use.")
@click.option("--no-browser", is_flag=True, help="Do not open the GM's page.")
@click.option("--new-link", is_flag=True, help="Replace the GM's link. The old one stops working.")
def serve(
    host: str, port: int, data: Path, public_url: str | None, no_browser: bool, new_link: bool
) -> None:
    """Start the table. The first link that it prints is the GM's."""
    from nightdeck.content.games import playable_ids
    from nightdeck.store.campaigns import Store
    from nightdeck.web import server
    from nightdeck.web.addresses import Addresses, public_origin

    public_url = public_url and public_origin(public_url)
    with closing(Store(data)) as store, server.listen(host, port) as listener:
        if new_link:
            store.reissue_gm_key()
        addresses = Addresses(host, listener.getsockname()[1], public_url)
        link = f"{addresses.own}/gm/{store.gm_key}"
        show("Nightdeck is running. This is the GM's link, so keep it to yourself:")
        show(f"  {link}")
        show(f"Players join by the QR code on your screen. Tables are saved in {data}.")
        if public_url:
            show(f"Check that remote players can get in at {addresses.own}/remote")
        show("Press Ctrl-C to stop.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
            playable_ids()  # The home page needs every game, and the browser is still starting.
        with suppress(KeyboardInterrupt), store.backups.running():
            server.run(server.create_app(store, addresses), listener)
