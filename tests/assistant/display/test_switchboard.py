"""Seats, troubles and misconduct, on a clock that the test moves."""

import numpy as np
import pytest

from assistant.display.phones.switchboard import Claim, Refused, Switchboard
from state_machine.messages import KEEPER
from tests.support.phones import FAILED, HELD, HIDDEN, MUTED, OFF, OPEN, STOPPED, UNHELD, WORN, hiss, packet

SEATS = {"1": "Alice", "2": "Ben", "keeper": KEEPER}
HISS, BEEP = hiss(), np.ones(100, np.float32) / 2


class Room:
    """The phones' clock is an hour ahead."""

    def __init__(self):
        self.now, self.sound, self.told = 100.0, [], []
        self.board = Switchboard(
            lambda *heard: self.sound.append(heard), lambda *news: self.told.append(news), lambda: self.now
        )
        self.board.seat(SEATS)

    def claim(self, view="1", **claim):
        return self.board.claim(view, Claim(1000 * (self.now + 3600), **claim))

    def joined(self, view="1", **state):
        link = self.claim(view)
        self.run(1, link, **state)
        self.told.clear()
        self.sound.clear()
        return link

    def run(self, seconds, link=None, mode=OPEN, samples=None, late=0, **more):
        samples = (HISS if mode in (OPEN, HELD) else ()) if samples is None else samples
        for _ in range(round(25 * seconds)):
            self.now += 0.04
            if link:
                self.board.receive(link, packet(self.now + 3600 - late, mode, samples, **more))
            self.board.look()

    def resume(self, link):
        return self.claim(token=link.phone.token, resumes="Alice")

    @property
    def news(self):
        return [news for news, _ in self.told]

    @property
    def standings(self):
        return {kind: seats for kind, seats in self.board.standings().items() if seats}

    def kinds_for(self, link):
        return [one["type"] for one in self.board.messages_for(link)]


@pytest.fixture
def room():
    return Room()


def test_each_packet_goes_to_hearing_at_once_as_its_seats(room):
    alice, keeper = room.claim("1"), room.claim("keeper")
    room.run(0.04, alice, samples=[0, 16384, -32768], rate=44100)
    room.run(0.04, keeper, HELD, samples=[8192, 0])
    assert [(seat, list(samples), samples.dtype, *rest) for seat, samples, *rest in room.sound] == [
        ("Alice", [0, 0.5, -1], np.float32, 44100, False),
        (KEEPER, [0.25, 0], np.float32, 48000, True),
    ]
    assert room.told == [("joined", "Alice"), ("connected", KEEPER)]
    assert room.standings == {"listening": ["Alice"], "held": [KEEPER]}


def test_a_held_seat_is_refused_to_others_until_its_phone_has_gone(room):
    ben, alice = room.joined("2"), room.joined("1", flags=WORN)
    old_token = alice.phone.token
    for token in ("", "guess", "é", ben.phone.token):
        with pytest.raises(Refused, match="Another phone has this seat"):
            room.claim(token=token)
    assert [room.board.link("1", one) for one in (ben.id, "", alice.id)] == [None, None, alice]
    still_rendering = room.board.ear_of("Alice").outlet()
    room.board.ear_of("Alice").outlet()(BEEP)

    room.run(3.2)
    spare = room.claim()
    room.run(1, spare, flags=WORN)
    still_rendering(BEEP)
    assert room.told == [("replaced", "Alice"), ("joined", "Alice"), ("lost", "Ben")]
    assert "sound" not in room.kinds_for(spare) and room.kinds_for(alice) == ["end"]
    room.sound.clear()
    room.run(10, alice)
    assert room.sound == []
    with pytest.raises(Refused, match="has taken this seat"):
        room.claim(token=old_token, resumes="Alice")


def test_a_tap_in_a_second_tab_shuts_out_the_first(room):
    first = room.joined()
    token = first.phone.token
    room.run(1, room.claim(token=token))
    assert room.kinds_for(first) == ["end"] and "replaced" not in room.news
    with pytest.raises(Refused, match="has taken this seat"):
        room.claim(token=token, resumes="Alice")


def test_after_a_restart_a_phone_takes_up_only_its_own_players_seat(room):
    with pytest.raises(Refused, match="another player's"):
        room.claim("2", token="of the last run", resumes="Alice")
    assert room.claim("1", token="of the last run", resumes="Alice").is_open
    room.board.seat({}, is_new_game=True)
    with pytest.raises(Refused, match="No game has begun") as refusal:
        room.claim(resumes="Alice")
    assert refusal.value.may_retry


@pytest.mark.parametrize(
    ("seats", "is_new_game", "heard_as"),
    [
        (SEATS | {"1": "Alicia"}, False, ["Alicia", "Ben", KEEPER]),
        ({"2": "Ben", "keeper": KEEPER}, False, ["Ben", KEEPER]),
        (SEATS | {"1": "Ben", "2": "Alice"}, False, [KEEPER]),
        (SEATS | {"1": "Zoe"}, True, ["Ben"]),
    ],
)
def test_a_phone_follows_a_new_name_and_never_passes_to_another_player(room, seats, is_new_game, heard_as):
    links = [room.joined(view) for view in SEATS]
    room.board.seat(seats, is_new_game)
    for link in links:
        room.run(0.04, link)
    assert [one[0] for one in room.sound] == heard_as


@pytest.mark.parametrize(
    ("state", "news"),
    [
        ({"mode": FAILED, "flags": HIDDEN}, "locked"),
        ({"samples": [0] * 1920, "flags": HIDDEN}, "locked"),
        ({"mode": FAILED}, "stalled"),
        ({"samples": ()}, "stalled"),
        ({"samples": [0] * 1920}, "silent"),
        ({"samples": hiss(1764)}, "drifting"),
        ({"rate": 16000}, "drifting"),
    ],
)
def test_a_trouble_is_told_once_and_so_is_its_end(room, state, news):
    link = room.joined()
    room.run(8, link, **state)
    assert room.told == [(news, "Alice")] and room.standings == {"unheard": ["Alice"]}
    assert room.board.messages_for(link)[0]["trouble"] == news
    room.run(60, link, **state)
    room.run(10, link)
    assert room.news == [news, "back"] and room.standings == {"listening": ["Alice"]}


def test_a_drifting_phone_is_not_heard_and_a_slightly_fast_one_is_heard_all_evening(room):
    link = room.joined()
    for minute in range(4 * 60):
        for _ in range(60):
            room.now += 1
            room.board.receive(link, packet(room.now + 3600 - minute * 0.012, OPEN, HISS))
    room.run(10, link, samples=hiss(1940), late=2.88)
    assert len(room.sound) == 4 * 3600 + 250 and room.told == []
    room.run(7, link, rate=44100, late=2.88)
    room.sound.clear()
    room.run(1, link, rate=44100, late=2.88)
    assert room.sound == []


def test_sound_that_was_stuck_is_thrown_away_and_a_connection_that_stays_behind_is_cut(room):
    link = room.joined()
    room.run(2.8)
    for late in (2.8, 2.0, 1.6, 1.0, 0):
        room.board.receive(link, packet(room.now + 3600 - late, OPEN, hiss(int(100 * late) + 2)))
    assert [len(one[1]) for one in room.sound] == [102, 2]
    room.run(6, link, late=3)
    assert len(room.sound) == 2 and room.kinds_for(link) == ["end"] and room.news == ["lost"]


def test_a_phone_that_flaps_is_told_of_once_unless_it_stays_away(room):
    link = room.joined()
    for _ in range(20):
        room.run(8)
        room.run(6, link := room.resume(link))
    assert room.news == ["lost", "back"]
    room.run(35)
    assert room.news == ["lost", "back", "lost"]


@pytest.mark.parametrize(
    ("state", "standings", "then"),
    [
        ({"mode": MUTED}, {"muted": ["Alice"]}, []),
        ({"mode": STOPPED}, {}, []),
        ({"mode": UNHELD}, {"held": ["Alice"]}, ["lost"]),
        ({"mode": MUTED, "flags": WORN}, {"muted": ["Alice"], "worn": ["Alice"]}, ["lost"]),
        ({"mode": OFF, "flags": WORN}, {"worn": ["Alice"]}, ["lost"]),
    ],
)
def test_what_is_meant_is_no_trouble_and_only_a_phone_that_is_relied_on_is_missed(room, state, standings, then):
    link = room.joined()
    room.run(30, link, **state)
    assert (room.told, room.sound, room.standings) == ([], [], standings)
    room.run(5)
    assert room.news == then


def test_no_phone_is_blamed_when_the_computer_stood_still(room):
    link = room.joined()
    room.now += 20
    room.run(2)
    room.run(5, link)
    assert room.told == [] and link.is_open


def test_an_earphone_counts_as_worn_only_while_its_page_can_play(room):
    link, ear = room.joined(), room.board.ear_of("Alice")
    for flags, is_worn in ((0, False), (WORN, True), (WORN | HIDDEN, False), (WORN, True)):
        room.run(0.04, link, flags=flags)
        ear.outlet()(BEEP)
        assert (ear.is_worn(), "sound" in room.kinds_for(link)) == (is_worn, is_worn)
    room.run(2.1)
    assert not ear.is_worn()
    room.run(0.04, link, flags=WORN)
    room.board.hang_up(link)
    assert not ear.is_worn()


AT = 3701
FULL_SCALE = np.random.default_rng(1).integers(-32768, 32767, 1920)


@pytest.mark.parametrize(
    ("message", "times", "news"),
    [
        (b"", 1, "nonsense"),
        (b"I put forward a four, and then some", 1, "nonsense"),
        (packet(AT, OPEN, HISS)[:-1], 1, "nonsense"),
        (packet(AT, OPEN) + b"\0", 1, "nonsense"),
        (packet(AT, OPEN, HISS, rate=0), 1, "nonsense"),
        (packet(AT, OPEN, HISS, rate=4_000_000), 1, "nonsense"),
        (packet(float("nan"), OPEN, HISS), 1, "nonsense"),
        (packet(AT, 77), 1, "nonsense"),
        (packet(AT, MUTED, HISS), 1, "nonsense"),
        (packet(AT, OPEN, FULL_SCALE), 80, "nonsense"),
        (packet(AT, OPEN, [900] * 1920), 80, "nonsense"),
        (packet(AT, OPEN, HISS), 310, "too_much"),
        (packet(AT, MUTED), 410, "too_much"),
        (packet(AT, OPEN, HISS) * 40, 1, "too_much"),
    ],
    ids=lambda one: f"{len(one)} bytes" if isinstance(one, bytes) else None,
)
def test_nonsense_or_too_much_costs_only_that_phone_and_only_for_a_while(room, message, times, news):
    ben, link = room.claim("2"), room.joined()
    for _ in range(times):
        room.board.receive(link, message)
    assert room.told == [(news, "Alice")] and len(room.sound) <= (7 if news == "nonsense" else 300)
    assert "so it was dropped" in room.board.messages_for(link)[0]["text"]
    with pytest.raises(Refused, match="Wait five seconds"):
        room.claim(token=link.phone.token)
    room.run(6, ben)
    assert room.standings == {"listening": ["Ben"], "unheard": ["Alice"]}
    with pytest.raises(Refused, match="dropped"):
        room.resume(link)
    room.run(1, room.claim(token=link.phone.token))
    assert room.standings == {"listening": ["Alice", "Ben"]}


def test_a_shout_that_clips_is_heard_whole(room):
    link = room.joined()
    for _ in range(20):
        room.run(0.24, link, samples=FULL_SCALE)
        room.run(0.08, link)
    assert len(room.sound) == 160 and room.told == []


def test_a_phone_that_starts_and_stops_without_end_cannot_keep_the_voice_busy(room):
    for _ in range(60):
        link = room.claim()
        room.run(0.8, link)
        room.run(0.2, link, STOPPED)
    assert 6 <= len(room.told) <= 9
    with pytest.raises(Refused, match="too often"):
        for _ in range(20):
            room.claim(token=link.phone.token)
