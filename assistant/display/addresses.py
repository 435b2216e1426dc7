"""Which of this machine's addresses the phones in the room can reach, judged without opening a connection.

The route to the internet would not tell: a VPN takes it over, and a room may have none.
"""

import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface, IPv4Network

import psutil

_VIRTUAL_NAME = re.compile(
    # Tunnels, as Linux and macOS name them.
    r"^(u?tun|tap|wg|ppp|ipsec|gpd|cscotun|feth|ham|lo)\d*(\W|$)|^zt"
    # Networks of containers and virtual machines. A plain `br0` or `vEthernet` may be the room's own, bridged.
    r"|^(br-[0-9a-f]{12}|bridge1\d\d|veth(?!ernet)|virbr|vboxnet|vmnet|vnic|lx[cd]br|incusbr|cni|flannel|waydroid)"
    r"|docker|podman|virtualbox|vmware|default switch|\bwsl\b|\(nat\)|loopback"
    r"|vpn|wireguard|tailscale|zerotier|hamachi|nordlynx|mullvad|warp",
    re.IGNORECASE,
)
_WIRELESS_NAME = re.compile(r"^wl|wi-?fi|wireless", re.IGNORECASE)
# Windows calls many of these just "Ethernet 2".
_VIRTUAL_HARDWARE = (
    "0a:00:27",  # VirtualBox
    "00:50:56",  # VMware
    "00:15:5d",  # Hyper-V
    "00:1c:42",  # Parallels
    "52:54:00",  # libvirt
    "02:42",  # Docker
    "00:ff",  # OpenVPN and Juniper
    "00:05:9a",  # Cisco AnyConnect
    "00:09:0f",  # FortiClient
    "02:50:41",  # GlobalProtect
)
_HOME = IPv4Network("192.168.0.0/16")
# Carrier-grade addresses are left out: some hotels give them, but Tailscale more often.
_PRIVATE = (_HOME, IPv4Network("10.0.0.0/8"), IPv4Network("172.16.0.0/12"))


@dataclass(frozen=True)
class Adapter:
    """One with several addresses counts once for each."""

    name: str
    address: str
    netmask: str
    # Empty if it has none.
    hardware: str
    is_up: bool = True
    is_point_to_point: bool = False


def own_adapters() -> list[Adapter]:
    try:
        states = psutil.net_if_stats()
    except OSError:  # One odd driver fails them all.
        states = {}
    cards, found = psutil.net_if_addrs(), list[Adapter]()
    for name, entries in cards.items():
        # On Linux, `eth0:1` is a further address of `eth0`.
        card = name.partition(":")[0]
        hardware = next((one.address for one in cards.get(card, entries) if one.family == psutil.AF_LINK), "")
        state = states.get(card)
        is_up, is_point_to_point = (state.isup, "pointopoint" in state.flags) if state else (True, False)
        found += [
            Adapter(name, one.address, one.netmask or "", hardware, is_up, is_point_to_point or bool(one.ptp))
            for one in entries
            if one.family == socket.AF_INET and not IPv4Address(one.address).is_loopback
        ]
    return found


def ranked(adapters: Iterable[Adapter]) -> list[str]:
    """The addresses worth offering to phones, the likeliest first. If none is connected, the best of the rest."""
    in_order = sorted(adapters, key=_doubts)
    offered = [one for one in in_order if _is_connected(one)] or in_order[:1]
    return list(dict.fromkeys(one.address for one in offered))


def _is_connected(adapter: Adapter) -> bool:
    """An adapter gives itself a link-local address when no network answers it."""
    return adapter.is_up and not IPv4Address(adapter.address).is_link_local


def _network_of(adapter: Adapter) -> IPv4Network:
    try:
        return IPv4Interface(f"{adapter.address}/{adapter.netmask}").network
    except ValueError:  # Windows may give no netmask.
        return IPv4Interface(f"{adapter.address}/24").network


def _doubts(adapter: Adapter) -> tuple[bool, ...]:
    """The gravest first. Each outweighs all that follow it."""
    address, network = IPv4Address(adapter.address), _network_of(adapter)
    hardware = adapter.hardware.lower().replace("-", ":")
    has_no_neighbours = adapter.is_point_to_point or network.num_addresses <= 2
    return (
        has_no_neighbours or bool(_VIRTUAL_NAME.search(adapter.name)),
        not adapter.is_up,
        # Less sure than a name, since inside a virtual machine the real adapter has such hardware too.
        not hardware or hardware.startswith(_VIRTUAL_HARDWARE),
        not _WIRELESS_NAME.search(adapter.name),
        # In a room the router has the first address. A machine that has it made the network itself.
        int(address) == int(network.network_address) + 1,
        not any(address in one for one in _PRIVATE),
        address not in _HOME,
    )
