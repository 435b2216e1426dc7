"""Devices as PortAudio lists them on other machines."""

from types import SimpleNamespace

import pytest

from assistant.audio import devices
from assistant.cli.main import main
from assistant.files import preferences

ARRAY, YETI = "Microphone Array (Realtek High Definition Audio)", "Microphone (2- Yeti Nano)"
WINDOWS = {
    "MME": ["Microsoft Sound Mapper - Input", ARRAY[:31], YETI],
    "Windows DirectSound": ["Primary Sound Capture Driver", ARRAY, YETI],
    "Windows WASAPI": [YETI, ARRAY],
    "Windows WDM-KS": ["Microphone Array (Realtek HD Audio Mic input)", "Microphone (Yeti Nano)"],
}


@pytest.fixture
def plug_in(monkeypatch):
    def listing(apis):
        found = [
            {
                "name": name,
                "hostapi": api,
                "max_input_channels": 2,
                "max_output_channels": 0,
                "default_samplerate": 8000,
            }
            for api, names in enumerate(apis.values())
            for name in names
        ]
        library = SimpleNamespace(
            query_devices=lambda: [one | {"index": index} for index, one in enumerate(found)],
            query_hostapis=lambda: [{"name": name} for name in apis],
            default=SimpleNamespace(device={"input": 1}),
        )
        monkeypatch.setattr(devices, "portaudio", lambda: library)

    return listing


def test_windows_lists_each_device_once_by_its_whole_name(plug_in, capsys):
    plug_in(WINDOWS)
    preferences.change(preferences.load(), microphone=ARRAY[:31])
    assert main(["devices"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Microphone: Microsoft Sound Mapper - Input",
        f"Microphone: {ARRAY} (chosen)",
        f"Microphone: {YETI}",
        "Speaker: none found",
    ]
    names = ("", "high definition", "yeti", "Microphone (3- Yeti Nano)", "HD Audio Mic")
    assert [devices.find("input", name).index for name in names] == [1, 1, 2, 2, 8]
    assert devices.find("input", devices.lasting_name("input", devices.find("input", "yeti"))).index == 2


def test_a_remembered_card_is_found_under_another_number(plug_in):
    plug_in({"ALSA": ["HDA Intel PCH: Analog (hw:0,0)", "default", "Yeti Nano: USB Audio (hw:1,0)"]})
    remembered = devices.lasting_name("input", devices.find("input", "hw:1"))
    assert remembered == "Yeti Nano: USB Audio"
    plug_in({"ALSA": ["Webcam: USB Audio (hw:1,0)", "default", "Yeti Nano: USB Audio (hw:2,0)"]})
    assert [devices.find("input", name).index for name in (remembered, "Yeti Nano: USB Audio (hw:1,0)")] == [2, 2]


def test_two_cards_of_one_make_are_told_apart_by_their_numbers(plug_in):
    plug_in({"ALSA": ["Puck: USB Audio (hw:1,0)", "Puck: USB Audio (hw:2,0)"]})
    assert devices.find("input", devices.lasting_name("input", devices.find("input", "hw:2"))).index == 1
