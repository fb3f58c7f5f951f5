"""Which of this computer's addresses the pupils in the room are likeliest to reach."""

import re
import socket
from collections.abc import Sequence
from ipaddress import IPv4Address
from typing import Any

import psutil

# Adapters that lead to a VPN, a virtual machine or containers. Linux and macOS use short names, and Windows long ones.
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|zt|ppp|ipsec|gpd|cscotun|proton|ham\d|feth|br-|veth|virbr|vnic|bridge\d|lx[cd]br|cni|flannel)"
    r"|vpn|wireguard|wintun|tailscale|zerotier|nordlynx|mullvad|surfshark|warp|hamachi|anyconnect|forti|pangp|zscaler"
    r"|virtual|vbox|vmware|vmnet|vmenet|hyper-v|parallels|docker|podman|incus|mpqemu|bluetooth|loopback",
    re.IGNORECASE,
)
# Windows calls many of those "Ethernet 2" or the like, but the start of the hardware address gives them away.
_VIRTUAL_MAKERS = (
    "0a:00:27",  # VirtualBox
    "00:50:56:c0",  # VMware
    "00:15:5d",  # Hyper-V and WSL
    "00:1c:42",  # Parallels
    "00:ff",  # OpenVPN's TAP driver
    "00:05:9a",  # Cisco AnyConnect
    "00:09:0f",  # FortiClient
    "02:50:41",  # GlobalProtect
)
_WIRELESS = re.compile(r"^(wl|wi-?fi|wireless|无线|en0$)", re.IGNORECASE)  # en0 is a Mac laptop's Wi-Fi
_WIRED = re.compile(r"^(en|eth|以太网)", re.IGNORECASE)


def network_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest first. Nothing is sent to find them."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (_doubts(name, entry, entries), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET and not entry.address.startswith(("127.", "169.254."))
    ]
    return [address for _, address in sorted(found)]


def _doubts(name: str, entry: Any, entries: Sequence[Any]) -> tuple[bool, ...]:
    """Reasons to think that an adapter's address is not on the room's network, the strongest first."""
    hardware = [each.address.lower().replace("-", ":") for each in entries if each.family == psutil.AF_LINK]
    return (
        bool(entry.ptp) or entry.netmask == "255.255.255.255",  # a tunnel: nobody else is on its network
        bool(_VIRTUAL.search(name)),
        any(address.startswith(_VIRTUAL_MAKERS) for address in hardware),
        not _WIRELESS.search(name),
        not _WIRED.search(name),
        entry.address.endswith(".1"),  # usually a network that this computer made for its own virtual machines
        not IPv4Address(entry.address).is_private,
    )
