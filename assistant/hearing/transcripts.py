"""What the table is told of a stretch of speech: its words and speaker, how far to trust them, a dictation's sound."""

from dataclasses import replace

from assistant.audio.samples import at_peak, to_flac
from assistant.hearing.audio_buffer import AudioBuffer
from assistant.hearing.doubts import has_lost_words, needs_a_better_ear, sureness_in_room, without_guessed_end
from assistant.hearing.endpoints import call_in, has_second_thoughts, wants_text
from assistant.hearing.own_voice import OwnVoice
from assistant.hearing.reports import Attention
from assistant.hearing.stretches import AFTER, BEFORE, Stretch
from assistant.hearing.who_spoke import with_speaker
from assistant.language.grammar.matcher import Match
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import plain_words, split_words

_CUTS_IN = ("stop", "more", "back", "next", "next_lesson")
# A reading of an echo's remains is seldom half this sure.
_SURE = 0.75


def is_own_voice(stretch: Stretch, played: OwnVoice, attention: Attention) -> bool:
    """While it speaks, only a phrase or a call that it didn't say counts. The rest is likely its echo."""
    match, words = stretch.decision.match, plain_words(stretch.decision.reading.text)
    call, start, end = call_in(words, attention), stretch.start, stretch.end
    is_over_it = bool(played.during((start + end) / 2, end))
    # What is left of an echo can pass for any short answer. Nobody gives one before the question.
    may_be_an_echo = is_over_it and not (played.has_just_asked(start) and _is_plainly_said(stretch))
    if match and may_be_an_echo and _is_a_bare_answer(match):
        return True
    if match and is_over_it and _is_made_of_remains(stretch, match):
        return True
    if match or call is not None:
        return played.said(match.said if match else words[call:], start, end)
    return is_over_it or played.said(words, start, end)


def _is_a_bare_answer(match: Match) -> bool:
    return match.form == "answer" and not (match.woken or match.intent in _CUTS_IN)


def _is_made_of_remains(stretch: Stretch, match: Match) -> bool:
    """The phrase was only fitted to sounds that the engine could not read. To stop by mistake costs little."""
    free = stretch.readings.free[0]
    return not (match.woken or match.intent == "stop" or free.holds(match.said) or free.sureness_of() >= _SURE)


def _is_plainly_said(stretch: Stretch) -> bool:
    """The engine read those very words unprompted, and is sure of them."""
    free = stretch.readings.free[0]
    return plain_words(free.text) == plain_words(stretch.decision.reading.text) and free.sureness_of() >= _SURE


def transcript_of(stretch: Stretch, buffer: AudioBuffer, attention: Attention, is_fluent: bool) -> Utterance | None:
    heard = _words_of(stretch, buffer, attention, is_fluent)
    return heard and with_speaker(heard, stretch, buffer, attention)


def _words_of(stretch: Stretch, buffer: AudioBuffer, attention: Attention, is_fluent: bool) -> Utterance | None:
    decision, end = stretch.decision, stretch.end
    match, text, words = decision.match, decision.reading.text, split_words(decision.reading.text)
    is_doubtful, sureness = decision.is_doubtful or has_lost_words(stretch), sureness_in_room(stretch)
    heard = Utterance(
        text, stretch.start, end, stretch.is_whole, is_doubtful, rivals=decision.rivals, sureness=sureness
    )
    if match:
        dictated = words[match.dictated_from :] if match.dictated else []
        clip = _recording(buffer, stretch.time_at(dictated[0].start), end) if dictated else b""
        started = stretch.time_at(words[match.start].start) if match.start else stretch.start
        is_unchecked = not is_fluent and needs_a_better_ear(match, stretch, attention)
        if not (is_fluent or is_unchecked or match.dictated or has_second_thoughts(plain_words(text), match)):
            text = text[: words[match.end - 1].end]  # A poor reading of the story that follows would only mislead.
        elif is_unchecked and not match.dictated:
            text = text.replace(". ", ", ")  # Vosk's full stops are only pauses, and one may come before an ending.
        sureness = 1.0 if match.form == "answer" and not (match.woken or match.dictated) else sureness
        return replace(heard, text=text, started=started, clip=clip, sureness=sureness, unchecked=is_unchecked)
    is_called = call_in(plain_words(text), attention) is not None
    if not (is_called or stretch.is_clear):
        return None
    if wants_text(attention) and not is_called:
        return replace(heard, clip=_recording(buffer, stretch.start, end))
    if not is_called and attention.arming.bare and stretch.is_whole:
        heard = replace(heard, text=without_guessed_end(stretch))
    # "Exactly" is no sure yes, if Vosk heard another answer that nearly passed.
    return replace(heard, unchecked=not is_fluent or bool(stretch.answer and decision.near_miss))


def _recording(buffer: AudioBuffer, start: float, end: float) -> bytes:
    """Dictated words as FLAC, as loud as the voice that they will be played in."""
    return to_flac(at_peak(buffer.cut(start - BEFORE, end + AFTER), 0.7)) if end > start else b""
