import socket
from types import SimpleNamespace

import psutil
import pytest

from cardlab.publish.network.adapters import network_addresses


def adapter(address, hardware="a4-83-e7-10-20-30", netmask="255.255.255.0", peer=None):
    return [
        SimpleNamespace(family=psutil.AF_LINK, address=hardware, netmask=None, ptp=None),
        SimpleNamespace(family=socket.AF_INET, address=address, netmask=netmask, ptp=peer),
    ]


def addresses(monkeypatch, adapters, down=()):
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: adapters)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name not in down) for name in adapters}
    )
    return network_addresses()


def test_the_rooms_network_comes_before_containers_and_loopback_is_left_out(monkeypatch):
    adapters = {
        "lo": adapter("127.0.0.1"),
        "docker0": adapter("172.17.0.1"),
        "wlan0": adapter("192.168.1.20"),
        "eth0": adapter("10.0.0.5"),
        "eth1": adapter("169.254.3.3"),
    }
    assert addresses(monkeypatch, adapters, down=["eth0"]) == ["192.168.1.20", "172.17.0.1"]


WINDOWS = [
    "vEthernet (WSL (Hyper-V firewall))",
    "vEthernet (Default Switch)",
    "VMware Network Adapter VMnet8",
    "VirtualBox Host-Only Network",
    "OpenVPN Data Channel Offload",
    "NordLynx",
    "ProtonVPN",
    "CloudflareWARP",
    "ZeroTier One [8056c2e21c000001]",
    "Tailscale",
    "Hamachi",
    "Bluetooth Network Connection",
]
MACOS = ["utun4", "bridge100", "vmnet8", "vmenet0", "vnic0", "ipsec0", "ppp0", "feth1234"]
LINUX = ["tun0", "wg0", "cscotun0", "gpd0", "proton0", "virbr0", "vboxnet0", "lxdbr0", "podman0", "br-3f2a9c", "cni0"]
ROOMS = ["Wi-Fi", "WLAN", "Ethernet 3", "以太网", "Беспроводная сеть", "en0", "en5", "wlp2s0", "enp3s0", "br0"]


@pytest.mark.parametrize("other", [*WINDOWS, *MACOS, *LINUX])
def test_the_room_comes_before_a_vpn_or_a_virtual_machine(monkeypatch, other):
    for room in ROOMS:
        for address in ("192.168.1.20", "100.70.3.9", "131.111.8.4"):
            found = addresses(monkeypatch, {other: adapter("10.8.0.6"), room: adapter(address)})
            assert found == [address, "10.8.0.6"]


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Ethernet 2", adapter("10.0.2.7", hardware="0A-00-27-00-00-0C")),  # VirtualBox
        ("Ethernet 2", adapter("10.0.2.7", hardware="00-05-9A-3C-7A-00")),  # Cisco AnyConnect
        ("Ethernet 2", adapter("10.0.2.7", netmask="255.255.255.255")),
        ("Ethernet 2", adapter("10.0.2.1")),
        ("Local Area Connection", adapter("10.0.2.7", hardware="00-FF-1B-22-33-44")),  # OpenVPN
        ("School", adapter("10.0.2.7", netmask="255.255.255.255")),  # a VPN that its user named
        ("work", adapter("10.0.2.7", peer="10.0.2.8")),
    ],
)
def test_an_ordinary_name_does_not_hide_one(monkeypatch, name, other):
    for room in ("Wi-Fi", "Ethernet"):
        assert addresses(monkeypatch, {name: other, room: adapter("192.168.1.20")})[0] == "192.168.1.20"


@pytest.mark.parametrize(("wireless", "wired"), [("Wi-Fi 2", "Ethernet"), ("en0", "en7"), ("wlp2s0", "enp3s0")])
def test_wi_fi_comes_before_a_cable_since_phones_are_on_it(monkeypatch, wireless, wired):
    adapters = {wired: adapter("10.1.1.7"), wireless: adapter("192.168.1.20")}
    assert addresses(monkeypatch, adapters) == ["192.168.1.20", "10.1.1.7"]
