import av
import numpy as np
import pytest
import soundfile
import soxr

from assistant.audio.recording import open_recording
from assistant.audio.samples import RATE
from assistant.errors import Problem

TONE = 0.4 * np.sin(2 * np.pi * 440 * np.arange(4 * RATE) / RATE).astype(np.float32)


def read(path):
    blocks = list(open_recording(path))
    assert max(map(len, blocks)) < 1.2 * RATE
    return np.concatenate(blocks)


@pytest.mark.parametrize(
    ("name", "subtype", "rate", "channels"),
    [
        *(("a.wav", "PCM_U8", 8000, 1), ("a.wav", "PCM_24", 96000, 6), ("a.wav", "FLOAT", 44100, 2)),
        *(("a.flac", None, 48000, 2), ("a.ogg", None, 22050, 1), ("a.mp3", None, 44100, 2)),
        *(("a.wav", "PCM_16", 16000, 11), ("a.aiff", None, 44100, 2), ("a.caf", None, 48000, 1)),
    ],
)
def test_any_recording_gives_the_same_sound_a_block_at_a_time(tmp_path, name, subtype, rate, channels):
    soundfile.write(tmp_path / name, np.tile(soxr.resample(TONE, RATE, rate)[:, None], channels), rate, subtype)
    sound = read(tmp_path / name)
    assert len(sound) == pytest.approx(len(TONE), abs=RATE // 10)
    assert np.abs(sound[RATE : 3 * RATE] - TONE[RATE : 3 * RATE]).max() < 0.05


def encode(path, codec, **options):
    with av.open(str(path), "w", options=options) as file:
        stream = file.add_stream(codec, 48000, layout="mono")
        frame = av.AudioFrame.from_ndarray(soxr.resample(TONE, RATE, 48000)[None], "flt", "mono")
        frame.sample_rate = 48000
        file.mux([*stream.encode(frame), *stream.encode(None)])
    return path


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [
        *(("a.m4a", "aac", {}), ("a.m4a", "alac", {}), ("a.aac", "aac", {}), ("a.opus", "libopus", {})),
        # As browsers record, with no length and no index.
        *(("a.webm", "libopus", {"live": "1"}), ("a.mp4", "aac", {"movflags": "empty_moov"})),
    ],
)
def test_what_phones_and_browsers_record_is_read_whatever_its_name(tmp_path, name, codec, options):
    sound = read(encode(tmp_path / name, codec, **options).rename(tmp_path / "Zoë's memo.wav"))
    assert len(sound) == pytest.approx(len(TONE), abs=RATE // 10)
    spectrum = np.abs(np.fft.rfft(sound[RATE : 2 * RATE])) * 2 / RATE
    assert (spectrum.argmax(), spectrum.max()) == (440, pytest.approx(0.4, abs=0.05))


@pytest.mark.parametrize(("name", "codec"), [("a.wav", "pcm_s16le"), ("a.aac", "aac"), ("a.webm", "libopus")])
def test_a_recording_that_was_cut_off_is_read_as_far_as_it_goes(tmp_path, name, codec):
    data = encode(tmp_path / name, codec).read_bytes()
    (tmp_path / name).write_bytes(data[: len(data) // 2 + 1])
    assert RATE < len(read(tmp_path / name)) < 3 * RATE


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.m4a", ""),
        ("a.mp3", "Not a sound. " * 500),
        ("a.ffconcat", "ffconcat version 1.0\nfile other.aac\n"),
        ("a.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\nother.aac\n#EXT-X-ENDLIST\n"),
    ],
)
def test_no_other_file_is_taken_for_a_recording_and_no_playlist_is_followed(tmp_path, name, text):
    encode(tmp_path / "other.aac", "aac")
    (tmp_path / name).write_text(text)
    with pytest.raises(Problem, match="not a recording"):
        open_recording(tmp_path / name)


@pytest.mark.parametrize(
    "forms", [[(44100, 2), (22050, 2)], [(16000, 1), (48000, 2), (16000, 1)], [(44100, 1), (44100, 2)]]
)
def test_an_mp3_whose_rate_or_channels_change_midway_is_read_whole(tmp_path, forms):
    with (tmp_path / "joined.mp3").open("wb") as joined:
        for (rate, channels), hertz in zip(forms, (440, 660, 880), strict=False):
            tone = 0.4 * np.sin(2 * np.pi * hertz * np.arange(3 * rate) / rate)
            soundfile.write(tmp_path / "part.mp3", np.tile(tone[:, None], channels), rate)
            joined.write((tmp_path / "part.mp3").read_bytes())
    sound = read(tmp_path / "joined.mp3")
    assert len(sound) / RATE == pytest.approx(3 * len(forms), abs=0.4)
    middles = [sound[second * RATE : (second + 1) * RATE] for second in (1, 4, 7)[: len(forms)]]
    assert [np.abs(np.fft.rfft(one)).argmax() for one in middles] == [440, 660, 880][: len(forms)]
