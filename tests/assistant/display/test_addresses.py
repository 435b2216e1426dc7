"""The choice of the address for phones. These adapters are written out, and nothing is sent to any of them."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from assistant.display.addresses import Adapter, own_adapters, ranked
from assistant.display.guard import Access
from assistant.display.tokens import Tokens

BITS_16, BITS_20, BITS_24, BITS_32 = "255.255.0.0", "255.255.240.0", "255.255.255.0", "255.255.255.255"
CARD, WINDOWS_CARD = "a4:c3:f0:85:1d:7e", "A4-C3-F0-85-1D-7E"

LAPTOPS = {
    "Linux with Docker, libvirt, VirtualBox and WireGuard": (
        [
            Adapter("virbr0", "192.168.122.1", BITS_24, "52:54:00:6b:3c:58", is_up=False),
            Adapter("wg0", "192.168.9.2", BITS_24, "", is_point_to_point=True),
            Adapter("docker0", "172.17.0.1", BITS_16, "02:42:9d:11:4f:c2"),
            Adapter("br-3f9a1c0d77e2", "172.18.0.1", BITS_16, "7e:1b:52:c0:9a:04"),
            Adapter("vboxnet0", "192.168.56.1", BITS_24, "0a:00:27:00:00:00"),
            Adapter("wlp3s0", "10.0.0.23", BITS_24, CARD),
        ],
        ["10.0.0.23", "172.18.0.1", "192.168.9.2", "192.168.56.1", "172.17.0.1"],
    ),
    "Linux on a hotel's carrier-grade Wi-Fi, with Tailscale": (
        [
            Adapter("tailscale0", "100.101.7.12", BITS_32, "", is_point_to_point=True),
            Adapter("docker0", "172.17.0.1", BITS_16, "02:42:9d:11:4f:c2"),
            Adapter("wlan0", "100.64.18.201", BITS_20, CARD),
        ],
        ["100.64.18.201", "100.101.7.12", "172.17.0.1"],
    ),
    "Linux as the room's hotspot": (
        [Adapter("enp0s31f6", "192.168.1.40", BITS_24, CARD), Adapter("wlp3s0", "10.42.0.1", BITS_24, CARD)],
        ["10.42.0.1", "192.168.1.40"],
    ),
    "Linux with its cable bridged, and a tunnel and a bridge of its owner's naming": (
        [
            Adapter("office", "192.168.200.6", BITS_24, "", is_point_to_point=True),
            Adapter("lab", "192.168.50.1", BITS_24, "9e:20:4b:77:01:d3"),
            Adapter("br0", "10.1.1.17", BITS_24, CARD),
        ],
        ["10.1.1.17", "192.168.50.1", "192.168.200.6"],
    ),
    "Linux inside a bridged virtual machine": (
        [
            Adapter("docker0", "172.17.0.1", BITS_16, "7e:1b:52:c0:9a:04"),
            Adapter("enp1s0", "10.0.0.31", BITS_24, "52:54:00:12:34:56"),
        ],
        ["10.0.0.31", "172.17.0.1"],
    ),
    "a Mac on a phone's hotspot, with a VPN and a virtual machine": (
        [
            Adapter("utun4", "192.168.254.9", BITS_24, "", is_point_to_point=True),
            Adapter("bridge100", "192.168.64.1", BITS_24, "f2:2f:4b:a1:09:64"),
            Adapter("en5", "169.254.80.3", BITS_16, "ac:de:48:00:11:22"),
            Adapter("en0", "172.20.10.2", "255.255.255.240", "6e:91:0c:5a:e2:37"),
        ],
        ["172.20.10.2", "192.168.64.1", "192.168.254.9"],
    ),
    "a Mac with ZeroTier, and a cable with a public address": (
        [
            Adapter("feth2871", "192.168.191.40", BITS_24, "d6:3a:10:7c:55:e9"),
            Adapter("en7", "203.0.113.24", BITS_24, "00:e0:4c:68:02:11"),
            Adapter("en0", "10.0.1.8", BITS_24, CARD),
        ],
        ["10.0.1.8", "203.0.113.24", "192.168.191.40"],
    ),
    "Windows with WSL, VirtualBox and VMware": (
        [
            Adapter("Ethernet", "169.254.12.7", BITS_16, "54-05-DB-31-9A-20", is_up=False),
            Adapter("Ethernet 2", "192.168.56.1", BITS_24, "0A-00-27-00-00-0C"),
            Adapter("VMware Network Adapter VMnet8", "192.168.80.1", BITS_24, "00-50-56-C0-00-08"),
            Adapter("vEthernet (WSL (Hyper-V firewall))", "172.29.64.1", BITS_20, "00-15-5D-E1-7B-42"),
            Adapter("Bluetooth Network Connection", "169.254.3.90", BITS_16, "A4-C3-F0-85-1D-82", is_up=False),
            Adapter("Wi-Fi", "10.0.0.23", BITS_24, WINDOWS_CARD),
        ],
        ["10.0.0.23", "192.168.56.1", "192.168.80.1", "172.29.64.1"],
    ),
    "Windows on a cable, with VPNs whose names tell nothing": (
        [
            Adapter("Ethernet 3", "192.168.210.77", BITS_24, "00-05-9A-3C-7A-00"),
            Adapter("Local Area Connection", "10.8.0.6", BITS_24, "00-FF-6B-21-90-D4"),
            Adapter("home", "192.168.9.2", BITS_24, ""),
            Adapter("work", "192.168.30.5", BITS_32, ""),
            Adapter("Wi-Fi", "192.168.1.23", BITS_24, WINDOWS_CARD, is_up=False),
            Adapter("Ethernet", "172.16.4.19", BITS_24, "54-05-DB-31-9A-20"),
        ],
        ["172.16.4.19", "192.168.210.77", "192.168.9.2", "10.8.0.6", "192.168.30.5"],
    ),
    "Windows with its card given to a Hyper-V switch": (
        [
            Adapter("vEthernet (Default Switch)", "192.168.176.1", BITS_20, "00-15-5D-40-0A-11"),
            Adapter("vEthernet (Lab)", "192.168.100.10", BITS_24, "00-15-5D-40-0A-12"),
            Adapter("vEthernet (External)", "10.0.0.23", BITS_24, WINDOWS_CARD),
        ],
        ["10.0.0.23", "192.168.100.10", "192.168.176.1"],
    ),
    "German Windows, docked, with Tailscale and no netmasks": (
        [
            Adapter("Tailscale", "100.88.14.2", "", ""),
            Adapter("Ethernet", "192.168.0.12", "", "54-05-DB-31-9A-20"),
            Adapter("WLAN", "192.168.178.34", "", WINDOWS_CARD),
        ],
        ["192.168.178.34", "192.168.0.12", "100.88.14.2"],
    ),
    "one address on two adapters": (
        [Adapter("eth0", "192.168.1.5", BITS_24, CARD), Adapter("wlan0", "192.168.1.5", BITS_24, CARD)],
        ["192.168.1.5"],
    ),
    "a network with no router": (
        [
            Adapter("docker0", "172.17.0.1", BITS_16, "02:42:9d:11:4f:c2", is_up=False),
            Adapter("wlan0", "169.254.7.7", BITS_16, CARD),
        ],
        ["169.254.7.7"],
    ),
    "no network": ([], []),
}


@pytest.mark.parametrize(("adapters", "wanted"), LAPTOPS.values(), ids=LAPTOPS)
def test_the_rooms_address_comes_first_and_the_others_that_are_connected_follow(adapters, wanted):
    assert ranked(adapters) == wanted
    assert ranked(reversed(adapters))[:1] == wanted[:1]


def entry(family, address, netmask=None, ptp=None):
    return SimpleNamespace(family=family, address=address, netmask=netmask, ptp=ptp)


def test_adapters_are_read_from_the_system_even_if_it_cannot_tell_their_states(monkeypatch):
    cards = {
        "lo": [entry(socket.AF_INET, "127.0.0.1", "255.0.0.0")],
        "eth0": [
            entry(socket.AF_INET, "10.0.0.23", BITS_24),
            entry(socket.AF_INET6, "fe80::1%eth0"),
            entry(psutil.AF_LINK, CARD),
        ],
        "eth0:1": [entry(socket.AF_INET, "10.0.5.2")],
        "wg0": [entry(socket.AF_INET, "10.9.0.2", BITS_24)],
        "ppp0": [entry(socket.AF_INET, "10.7.0.2", BITS_24, ptp="10.7.0.1")],
    }
    states = {
        "eth0": SimpleNamespace(isup=False, flags="up,broadcast,multicast"),
        "wg0": SimpleNamespace(isup=True, flags="up,pointopoint,running,noarp"),
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: cards)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert own_adapters() == [
        Adapter("eth0", "10.0.0.23", BITS_24, CARD, is_up=False),
        Adapter("eth0:1", "10.0.5.2", "", CARD, is_up=False),
        Adapter("wg0", "10.9.0.2", BITS_24, "", is_point_to_point=True),
        Adapter("ppp0", "10.7.0.2", BITS_24, "", is_point_to_point=True),
    ]

    def unsupported():
        raise OSError("Operation not supported")

    monkeypatch.setattr(psutil, "net_if_stats", unsupported)
    assert ranked(own_adapters()) == ["10.0.0.23", "10.0.5.2", "10.9.0.2", "10.7.0.2"]


def test_the_other_addresses_lead_to_the_seats_with_the_tables_token():
    tokens = Tokens("for-table", "of-keeper")
    access = Access(frozenset(), tokens, "http://10.0.0.23:8642", ("http://172.17.0.1:8642",))
    assert access.other_phone_addresses == ["http://172.17.0.1:8642/players?token=for-table"]
    assert Access(frozenset(), tokens, "").other_phone_addresses == []
