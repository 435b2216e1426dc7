"""The words that most talk is made of."""


def set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


COMMON_WORDS = set_of(
    "the and a to of in i it that was he you his is for with as had we on at her she they but not be this my "
    "have so by from all me him were there one what are or an out up when said no them which their then would "
    "if do will your like been into could who just now can our some more about down know us over time very "
    "go see little back did well how get got any here came come than its before upon only right going made "
    "good think has after man other way where old these through went again two great look off first make long "
    "never too much should away those even still around why oh yeah okay take say eyes hand head door something "
    "saw thought must most let thing things own such day night left last people want nothing found room face "
    "while under place looked being might tell shall once many does yes every really because another across "
    "water behind each side light against toward began seemed knew heard turned took told next three feet "
    "don't it's i'm that's didn't can't you're won't there's he's we're "
)
