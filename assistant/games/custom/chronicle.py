"""A custom game told afterwards: an evening is a chapter, and chronicle.toml has the words."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from assistant.games.chronicle import Chapter, Chronicle, Listing, Scene, Step, mid_sentence, told
from assistant.games.custom import views
from assistant.games.custom.chronicle_beats import Beat, Gathered, Gathering, Name, News, OtherTries, Ticks, Toll, Tries
from assistant.games.custom.chronicle_mysteries import Investigation
from assistant.games.custom.chronicle_scenes import Steps, evenings_of, scenes_of
from assistant.games.hindsight import credit, who_played
from assistant.games.move_games.chronicle import appendices, with_present_side_characters
from assistant.games.mysteries.chronicle import listings
from assistant.language.text.numbers import ORDINALS
from assistant.speaking.sentences import spoken
from state_machine.custom.state import HOLD, Story
from state_machine.evenings import EVENING_OVER
from state_machine.events import PlayerAbsent, PlayerJoined, PlayerLeft
from state_machine.formulas.rule import BANDS
from state_machine.move_games.events import SecretRevealed, SideCharacterMet
from state_machine.move_games.side_characters import name_in

_told = partial(told, Path(__file__).parent)
_SENTENCES_IN_A_PARAGRAPH = 3
# Fewer rolls than this say nothing of anyone's luck or habits.
_ENOUGH_ROLLS = 4


def _tries_in(scenes: Iterable[Gathered]) -> list[Tries]:
    return [one for scene in scenes for one in scene.beats if isinstance(one, Tries)]


def _are_own(bands: Iterable[str]) -> bool:
    """Only the table knows what its own results mean, so they are told by name."""
    return any(one not in BANDS for one in bands)


def _fortune(scenes: Iterable[Gathered]) -> str:
    bands = Counter(result.band for one in _tries_in(scenes) for result in one.results if result.band in BANDS)
    shares = {"bad": bands["miss"], "costly": bands["7-9"], "good": bands["10-11"] + bands["12+"]}
    if bands.total() < _ENOUGH_ROLLS:
        return ""
    return next((name for name, count in shares.items() if 2 * count > bands.total()), "mixed")


class _Telling:
    def __init__(self, game: Story, cast: Collection[int]) -> None:
        self._game, self._cast = game, cast
        # How often each sentence has been used, which varies its wording.
        self._uses: Counter[str] = Counter()
        self._quoted: set[tuple[Name, str]] = set()

    def _say(self, sentence: str, /, **facts: Any) -> str:
        text = " ".join(_told(sentence, turn=self._uses[sentence], **facts))
        self._uses[sentence] += bool(text)
        return text

    def _who(self, seats: Iterable[int]) -> list[str]:
        return [self._game.player(seat).name_in_story for seat in seats if seat in self._cast]

    def _tries(self, tries: Tries, previous: Beat | None) -> str:
        bands, text = [one.band for one in tries.results], tries.results[-1].text
        # A move's words for a result are news only once.
        is_news = (tries.move, text) not in self._quoted
        self._quoted.add((tries.move, text))
        earlier = previous if isinstance(previous, Tries) else None
        return self._say(
            "named_results" if _are_own(bands) else "tries" if bands[1:] else "try",
            who=spoken(self._who([tries.seat])),
            move=tries.move.text,
            is_ability=tries.is_ability,
            bands=bands,
            text=text * is_news,
            same_player=earlier and earlier.seat == tries.seat,
            same_move=earlier and earlier.move is tries.move,
            same_result=earlier and [one.band for one in earlier.results] == bands,
        )

    def _toll(self, toll: Toll, previous: Beat | None) -> str:
        changes = {**toll.meters, HOLD: toll.meters[HOLD] + toll.hold}
        return self._say(
            "toll",
            lost=[(name, -count, toll.empty.get(name)) for name, count in changes.items() if count < 0],
            gained=[(name, count, False) for name, count in changes.items() if count > 0],
            bonuses=[one for one in toll.bonuses.items() if one[1]],
            who=self._who([toll.seat]),
            marked=[(name, count, toll.full[name]) for name, count in toll.marks.items() if count > 0],
            freed=[(name, -count, False) for name, count in toll.marks.items() if count < 0],
            taken=[*toll.taken],
            cleared=toll.cleared,
            passing=toll.passing,
            after_rolling=isinstance(previous, Tries | OtherTries) and previous.seat == toll.seat,
        )

    def _sentence(self, beat: Beat, previous: Beat | None) -> str:
        match beat:
            case Tries():
                return self._tries(beat, previous)
            case OtherTries():
                bands = [result.band for one in beat.tries for result in one.results]
                sentence = "other_named_results" if _are_own(bands) else "other_tries"
                return self._say(sentence, moves=[one.move.text for one in beat.tries], bands=bands)
            case Toll():
                return self._toll(beat, previous)
            case Ticks():
                facts = vars(beat) | {"clock": mid_sentence(beat.clock.text)}
                return self._say("clock", after_clock=isinstance(previous, Ticks), **facts)
            case News():
                return self._say(beat.kind, who=self._who(beat.seats), texts=beat.texts, **beat.facts)

    def _story(self, scene: Gathered) -> list[str]:
        paragraphs: list[list[str]] = [[]]
        previous: Beat | None = None
        for beat in scene.in_order_of_telling():
            is_new_subject = isinstance(beat, News | Tries) and getattr(beat, "seat", 0) != getattr(
                previous, "seat", -1
            )
            if is_new_subject and len(paragraphs[-1]) >= _SENTENCES_IN_A_PARAGRAPH:
                paragraphs.append([])
                previous = None
            if sentence := self._sentence(beat, previous):
                paragraphs[-1].append(sentence)
                previous = beat
        return [" ".join(one) for one in paragraphs if one]

    def _headlines(self, scene: Gathered) -> list[str]:
        """Titles that would suit it, the best first."""
        news = {one.kind: one for one in reversed(scene.beats) if isinstance(one, News)}
        met, joined, left = (news.get(one.tag, News("")) for one in (SideCharacterMet, PlayerJoined, PlayerLeft))
        return _told(
            "headlines",
            ran_out=[mid_sentence(one.clock.text) for one in scene.beats if isinstance(one, Ticks) and one.ran_out],
            entering=[*self._who(joined.seats), *map(name_in, met.texts)],
            leaving=self._who(left.seats),
            mysteries={kind: news[kind].facts for kind in news if news[kind].facts},
            has_secret=SecretRevealed.tag in news,
            fortune=_fortune([scene]),
        )

    def _resuming(self, opening: Step[Story], break_began: Story) -> str:
        """Who came and went since the last evening."""
        was, now = ({one.id: one for one in game.members()} for game in (break_began, opening.after))
        changes = {
            PlayerLeft.tag: [seat for seat in was if seat not in now],
            PlayerJoined.tag: [seat for seat in now if seat not in was],
            PlayerAbsent.tag: [seat for seat, one in now.items() if one.attendance == "absent"],
        }
        return " ".join(self._say(kind, who=who) for kind, seats in changes.items() if (who := self._who(seats)))

    def chapter(self, evening: Steps, scenes: list[tuple[Sequence[int], Gathered]], last_evening: Steps) -> Chapter:
        number, titles = evening[0].after.evening, set[str]()
        ordinal = next((word for word, place in ORDINALS.items() if place == number), None)
        chapter = Chapter(f"The {ordinal} evening" if ordinal else f"Evening {number}", evening[0].day)
        if last_evening:
            in_the_break = (one.before for one in last_evening if one.before.step == EVENING_OVER)
            resuming = self._resuming(evening[0], next(in_the_break, evening[0].before))
            chapter.scenes.append(Scene(story=[resuming] if resuming else []))
        lingered: list[int] = []
        for at, (focus, gathered) in enumerate(scenes):
            scene = Scene(spoken(self._who(focus)), self._story(gathered), gathered.rolls, gathered.margin)
            if not (scene.story or scene.rolls or scene.margin):
                lingered += focus
                continue
            is_for_all = len(focus) > 1 and len(focus) >= len(self._game.members())
            if is_for_all or (not focus and (at or (scenes[1:] and not scenes[1][0]))):
                fallback = "All together" if focus else "Later" if at else "To begin with"
                scene.title = next((one for one in self._headlines(gathered) if one not in titles), fallback)
                titles.add(scene.title)
            chapter.scenes += [*self._interlude([one for one in lingered if one not in focus]), scene]
            lingered = []
        chapter.scenes += self._interlude(lingered)
        chapter.scenes.append(Scene(story=self._summing_up([one for _, one in scenes])))
        return chapter

    def _summing_up(self, scenes: list[Gathered]) -> list[str]:
        xp = {seat: sum(one.xp[seat] for one in scenes) for seat in self._cast}
        return _told(
            "evening",
            fortune=_fortune(scenes) if scenes[1:] else "",
            earned=[(*self._who([seat]), points) for seat, points in xp.items() if points > 0],
            spent=[(*self._who([seat]), -points) for seat, points in xp.items() if points < 0],
        )

    def _interlude(self, seats: list[int]) -> list[Scene]:
        """Scenes in a row that left no mark on the game."""
        who = self._who(dict.fromkeys(seats))
        return [Scene("An interlude", [self._say("interlude", who=who)])] if who else []

    def ending(self, scenes: list[Gathered]) -> Chapter:
        game, tries, people = self._game, _tries_in(scenes), []
        for hero in game.members():
            habits = Counter(one.move.text for one in tries if one.seat == hero.id for _ in one.results)
            (habit, most), (_, next_most) = [*habits.most_common(2), ("", 0), ("", 0)][:2]
            people.append(
                self._say(
                    "standing",
                    who=hero.name_in_story,
                    habit=habit if most >= _ENOUGH_ROLLS and most > next_most else "",
                    marked=[(name, one.marked, False) for name, one in hero.tracks.items() if one.marked],
                    meters=hero.meters,
                    conditions=hero.conditions,
                    xp=hero.xp,
                )
            )
        clocks = {mid_sentence(name): one for name, one in game.clocks.items()}
        time_left = self._say(
            "clocks_standing",
            run_out=[name for name, one in clocks.items() if one.marked == one.size],
            running=[(name, one.size - one.marked) for name, one in clocks.items() if 0 < one.marked < one.size],
            unmoved=[name for name, one in clocks.items() if not one.marked],
        )
        story = [" ".join(people), time_left]
        return Chapter("How things stood", None, [Scene(story=[one for one in story if one])])


def tell(game: Story, steps: Sequence[Step[Story]]) -> Chronicle:
    cast = [*map(game.player, who_played(game, steps))]
    seats = [one.id for one in cast]
    investigation = Investigation(game, steps)
    gathering, telling = Gathering(game, seats, investigation), _Telling(game, seats)
    evenings = evenings_of(with_present_side_characters(steps))
    # All is gathered before any is told, since a later evening may put a name right.
    gathered = [[(one.focus, gathering.scene(one.steps)) for one in scenes_of(evening)] for evening in evenings]
    chapters = [*map(telling.chapter, evenings, gathered, [[], *evenings])]
    scenes = [scene for evening in gathered for _, scene in evening]
    ending = [telling.ending(scenes)] if any(one.beats or one.xp for one in scenes) else []
    return Chronicle(
        title=game.title,
        opening=" ".join(
            _told(
                "opening",
                who=[one.name_in_story for one in cast],
                evenings=game.evening,
                mysteries=investigation.at_the_start,
            )
        ),
        cast=[*map(credit, cast), *([("The Keeper", f"was {game.keeper}")] if game.keeper else [])],
        chapters=[*chapters, *ending],
        appendices={
            "The mysteries": listings(game),
            "The characters": [Listing(one.name_in_story, views.sheet_lines(game, one)) for one in cast],
            # The ending tells of the clocks.
            **appendices(replace(game, clocks={}) if ending else game),
        },
    )
