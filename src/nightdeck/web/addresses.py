"""The addresses at which phones can reach this server."""

from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from nightdeck.errors import BadInput

EVERY_INTERFACE = "0.0.0.0"
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale")


@dataclass(frozen=True)
class Addresses:
    host: str
    port: int
    public_url: str | None = None

    @property
    def own(self) -> str:
        """For a browser on this machine."""
        return self._url("127.0.0.1" if self.host == EVERY_INTERFACE else self.host)

    def for_players(self) -> list[str]:
        """The likeliest first. Asked each time, as a laptop may change networks while it runs."""
        if self.public_url:
            return [self.public_url]
        if self.host == EVERY_INTERFACE:
            return [self._url(str(address)) for address in _lan_addresses()]
        return [] if _is_loopback(self.host) else [self._url(self.host)]

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def public_origin(url: str) -> str:
    """The origin that browsers will send for a --public-url."""
    parts = urlsplit(url.strip().lower())
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.path.strip("/"):
        raise BadInput("--public-url needs an address with no path, like https://table.example")
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}"


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _lan_addresses() -> list[IPv4Address]:
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or "virtual" in name
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                ranked.append((virtual, not at_home, not address.is_private, address))
    return [address for *_, address in sorted(ranked)]
