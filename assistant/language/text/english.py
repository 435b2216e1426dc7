"""The kinds of English word that matter to a loose reading, whatever the game."""

from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.words import UNKNOWN, plain_words, set_of


def _idioms(text: str) -> frozenset[tuple[str, ...]]:
    return frozenset(plain_words(idiom) for idiom in text.split(","))


DETERMINERS = set_of("a an the my our his her their its your this that these those some another")
PREPOSITIONS = set_of(
    "to of on in at for with by from as into onto about upon up out through over toward towards across"
)
SUBJECTS = set_of("i we he she they you")
# Subjects only when a verb such as "is" follows.
IMPERSONAL = set_of("it that this there")
BEING = set_of("is was are were will would has means does did should")
# Before one of these, "'s" means "is" or "has": "the pizza's here".
AFTER_IS = set_of("here asleep sleeping arrived ready coming gone come ringing crying awake getting")
THIRD_PERSON = set_of("she he her him his hers")
JOINERS = set_of("and then plus also")
REASONS = set_of("because cos cause since so while whilst but though although")
INTERJECTIONS = set_of(
    "um umm uh er erm oh ooh ah aha hmm hm mm well okay right alright so now hey hi hello yo oi ugh ha haha huh wow "
    "anyway anyways sorry please thanks cheers ta fine cool great good look listen gosh god bud dears honey hon course "
    "aand aaand heck baby damn argh oops whoops phew yikes mate dear darling dude man guys folks everyone gang blimey "
    "crikey oof eh"
)
# Words that may be passed over anywhere.
GLUE = (
    (DETERMINERS - {"your"})
    | INTERJECTIONS
    | THIRD_PERSON
    | JOINERS - {"plus"}
    | set_of(
        "to of on in at for with by from as into onto upon toward towards about up out i me we us it they them mine "
        "myself ones is am are be being will going want wants wanting like have has having got do does doing let just "
        "too actually really obviously definitely clearly easily surely totally absolutely honestly naturally "
        "basically probably think guess reckon suppose here there kindly quickly quick both each all bit little very "
        "quite pretty much rather but officially gotta need needs must better old sadly unfortunately alas luckily "
        "happily apparently completely entirely simply literally seriously frankly finally immediately anyhow ooo aw "
        "aww yay whoa hooray"
    )
)
# To the assistant, "you" and "can you" say nothing. In talk they show who is meant, and that it's only a question.
GLUE_WHEN_CALLED = set_of(
    "you your yourself can shall could would should may was were been had did get maybe perhaps any"
)
COURTESIES = _idioms(
    "i shall, we shall, i'd like, we'd like, i'd love, i'd rather, we'd rather, she'd like, he'd like, i'd say, i'll "
    "say, i say, i think, i guess, i reckon, i suppose, i believe, i'm afraid, thank you, hang on, hold on, hold up, "
    "go ahead, go on then, you know what, tell you what, you know, i mean, to be honest, to be fair, by the way, for "
    "now, right now, this time, why not, why don't, of course, all right, for sure, no question, no doubt, no contest, "
    "by a mile, by far, hands down, as well, might as well, may as well, in that case, if you please, if you would, if "
    "you like, if you could, if you can, if you will, if you don't mind, if that's okay, if i may, if i can, all day, "
    "when it's at home, over here, if nobody minds, if no one minds, if that's all right, if that's alright, if it's "
    "okay, if possible, when you get a chance, you guys, my dears, by itself, on its own, after it, after that,  would "
    "you mind, do you mind, excuse me, pardon me, of mine, here we go, here goes, sod it, screw it, what the hell, "
    "what the heck, come on, looks like, sounds like, seems like, feels like, for a sec, for a second, for a moment, "
    "for a bit, for a minute, for a while, one sec, real quick, do me a favour, do me a favor, after all, as usual, as "
    "always, oh no, kind of, sort of, when you're ready, when you can, be a dear, the moment, while we're at it, isn't "
    "it, hasn't it, doesn't it, wasn't it, won't you, shall we, shall i, for a change, for once, had better, i'd "
    "better, we'd better, it'd better, i should think, i'd have thought, i should say, heck yeah, along with, when you "
    "talk, when you speak, at the minute, bound to, no doubt about it,  in for a penny, old girl, old boy, old chap, "
    "old bean, old friend, my friend, my dear, my love, buddy, pal, i beg your pardon, beg your pardon, you see, i "
    "dare say, if you ask me, for the record, for me, for us, at all, at last, in fact, what the hey, good luck, for "
    "goodness sake, for god's sake, oh my god, my god, good lord, oh dear, oh boy"
)
YES_OR_NO = set_of("yes yeah yep yup yea aye sure certainly correct confirm no nope nah not yet none quite")

TAGS = frozenset(
    (verb, *denial, subject)
    for verb in set_of("is are was do does did has have would will can could should shall")
    for denial, subjects in ((("not",), "it i we you he she they"), ((), "you"))
    for subject in set_of(subjects)
)
INTENSIFIERS = set_of("really quite even actually just right totally exactly straight now all")
BEFORE_A_VERB = set_of("am is are will shall going to just now also then would like want")

NEGATIONS = set_of("not never neither nor without")
CONDITIONS = set_of("if unless whether supposing assuming provided until once when whenever before after")
OTHER_TIMES = set_of(
    "tomorrow yesterday later earlier always usually sometimes often ever ago week session twice thrice"
)
ANOTHER_TIME = _idioms(
    "last time, next time, every time, that time, last week, next week, last game, last session, last campaign, last "
    "year, last month, yesterday, tomorrow, always, usually, sometimes, used to, ago, remember when, the other day"
)
PAST = set_of("was were had did went came took gave made saw got knew thought found felt left ran fell kept")
_NARRATED = PAST | set_of(
    "heard spoke began rose drew rang stood sat broke told said sank swam flew threw grew caught brought became "
    "shook woke struck swung hung crept slept fled met led held rode drove blew burst bit hid lay"
)
# Verbs that only talk about a thing.
NO_ACTION = PAST | set_of(
    "hate hates love loves likes know knows forget forgets remember remembers miss misses fail fails fear fears dread "
    "dreads wish wishes hope hopes wonder wonders mean means understand understands cancel cancels skip skips avoid "
    "avoids refuse refuses say says can saw read reads mention mentions regret regrets botch botches flub flubs thinks "
    "drop drops lose loses leave leaves check checks pack packs stow stows gather gathers carry carries search sell "
    "sells hide hides clean cleans inspect abandon dump shoulder clutch load unload dry repair count see sees look "
    "looks keep keeps save saves"
)
ASKING = set_of("what which who whose whom how why where")
MODALS = set_of("should could would might may was were had did")
# Left unexplained, any of these means that the line asks for something other than what was matched.
HEDGES = NEGATIONS | CONDITIONS | OTHER_TIMES | ASKING | set_of("or except")
QUOTING = set_of(
    "say says said cried cries shouted shouts yells yelled whispers whispered asks asked told tells replied"
)
# One of these begins a yes-or-no question: the first kind before any subject, the second before "I" or "we".
INVERTING, INVERTING_FOR_US = set_of("is are am does did has was were"), set_of("do have")

CORRECTIONS = _idioms(
    "no, nope, nah, sorry, wait, er, erm, um, uh, oops, whoops, ugh, actually, rather, or rather, or no, or actually, "
    "or wait, i mean, i meant, make it, make that, scratch that, strike that, hang on, hold on, correction, my "
    "mistake, my bad, beg your pardon, i beg your pardon, pardon me, let's say, better make it, change that, excuse "
    "me, on second thought, on second thoughts, forget that, changed my mind, change that to, tell a lie, better yet, "
    "instead"
)
# These may follow dictated words without being part of them.
AFTERWORDS = set_of("please thanks now instead too as down here")
POLITE_ORDERS = _idioms(
    "can you, could you, would you, will you, can i get, can i have, why don't you, give me, please"
)
HESITATIONS = set_of("er erm um uh oh")
RETRACTIONS = _idioms(
    "no, nope, nah, not, scratch that, strike that, never mind, forget that, forget it, cancel that, wait"
)
CHANGES_OF_MIND = RETRACTIONS | _idioms(
    "i mean, actually, sorry, oops, whoops, make that, make it, or rather, on second thoughts, on second thought"
)
REJECTIONS = _idioms("not, instead of, rather than, and not, as opposed to")
MULTIPLES = frozenset(f"{word}es" if word == "six" else f"{word}s" for word in NUMBER_WORDS - {"one"})

# "One" stands for a thing after the first of these, and before the second.
BEFORE_PRONOUN_ONE = set_of(
    "this that which next last other first second third fourth fifth big easy hard tough nasty good new same no right "
    "wrong latest previous tricky close little small"
)
AFTER_PRONOUN_ONE = set_of("about where who that of")

# No part of a short name in the middle of a request, such as "pizza" in "set a pizza timer".
NO_LABEL = (GLUE | GLUE_WHEN_CALLED | HEDGES | NUMBER_WORDS | PREPOSITIONS | {UNKNOWN}) | set_of(
    "set start begin stop cancel pause hold resume restart reset run put make give add extend take check read tell "
    "delete remove clear kill forget scrap drop end turn switch off rid mind no new called named left remaining long "
    "time timer timers countdown hour hours minute minutes second seconds half more extra kick change freeze halt"
)


def is_past(word: str) -> bool:
    return word in _NARRATED or (word.endswith("ed") and not word.endswith("eed") and len(word) > 4)
