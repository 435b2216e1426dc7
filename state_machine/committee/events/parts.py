"""The records that events hold. They are plain dicts, as saves and sentences take them."""

from typing import TypedDict


class Tally(TypedDict):
    name: str
    acclaim: int


class Award(TypedDict):
    name: str
    points: int


class Roll(TypedDict):
    name: str
    face: int


class Label(TypedDict):
    key: int | str
    name: str


class Place(TypedDict):
    location: int
    place: str


class Entry(Label):
    creator: str | None
    places: list[Place]
    destroyed: bool
    connected: list[Label]
    severed: list[Label]


class Trait(TypedDict):
    name: str
    dice: int
    descriptor: str
    uses: int | None


class Talent(TypedDict):
    """An unattached descriptor."""

    number: int
    text: str
    uses: int
    giver: int | None


class Held(TypedDict):
    faces: list[int]
    descriptor_faces: list[int]


class Whereabouts(TypedDict):
    location: int
    place_name: str
    at_site: bool


class Reckoning(TypedDict):
    player: str
    rolled_total: int
    target: int


class Rolled(TypedDict):
    player: str
    faces: list[int]
    descriptor_face: int | None


class Vetoed(TypedDict):
    kind: str
    player: str
    which: int | str
    faces: list[int]
