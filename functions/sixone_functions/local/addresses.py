"""The addresses that a laptop is reached at, and the links that sign a device in."""

from ipaddress import IPv4Address
from urllib.parse import quote, urlencode

import ifaddr

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 6161
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun", "tailscale", "wg", "zt")


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest to suit a phone first. They are read from its interfaces alone."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not address.is_private, not ip.ip.startswith("192."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ((address := IPv4Address(ip.ip)).is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def sign_in_link(base: str, campaign: str | None = None, **secret: str) -> str:
    """The `key`, or an invitation's `code`, goes in the fragment, which a browser never sends."""
    fields = ({"campaign": campaign} if campaign else {}) | secret
    return f"{base.rstrip('/')}/#{urlencode(fields, quote_via=quote)}"
