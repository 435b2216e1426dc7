"""Giving an utterance its speaker, by the voice of its request."""

from dataclasses import replace

from assistant.hearing.audio_buffer import AudioBuffer
from assistant.hearing.endpoints import call_in
from assistant.hearing.reports import Attention
from assistant.hearing.stretches import AFTER, BEFORE, Stretch
from assistant.hearing.voice_learning import in_pieces
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import split_words

_ASKS_TO_BE_LEARNT = "learn_voice"
# In seconds. With less than this around it, a request is all of its stretch.
_OTHER_TALK = 0.7
# A sentence of so few words that holds the wake word is only the call.
_ONLY_A_CALL = 2


def with_speaker(heard: Utterance, stretch: Stretch, buffer: AudioBuffer, attention: Attention) -> Utterance:
    known, match = attention.voices, stretch.decision.match
    is_asking = match is not None and match.intent == _ASKS_TO_BE_LEARNT
    reader = stretch.voice_reader
    if reader is None or not (known.is_learning or is_asking or (known.prints and heard.text)):
        return heard
    whole, request = (stretch.start, stretch.end), _request_in(stretch, attention)
    if known.is_learning or is_asking:
        pieces = in_pieces(buffer.cut(*(whole if known.is_learning else request)))
        heard = replace(heard, voiceprints=tuple(reader.voiceprint(one).data for one in pieces))
    if not known.prints:
        return heard
    own, wider = (reader.voiceprint(buffer.cut(start - BEFORE, end + AFTER)) for start, end in (request, whole))
    verdict = known.verdict(own, wider)
    return replace(heard, speaker=verdict.speaker, unlike=verdict.unlike)


def _request_in(stretch: Stretch, attention: Attention) -> tuple[float, float]:
    """The times of its phrase, or else of the sentence with the wake word, or else of all of it."""
    match, words = stretch.decision.match, split_words(stretch.decision.reading.text)
    first, last = (match.start, match.end) if match else (0, len(words))
    if not match and (call := call_in(tuple(word.text for word in words), attention)) is not None:
        breaks = [0, *(at for at, word in enumerate(words) if word.gap == 2), len(words)]
        first = max(at for at in breaks if at <= call and (at == 0 or len(words) - at > _ONLY_A_CALL))
        last = min((at for at in breaks if at > max(call, first + _ONLY_A_CALL)), default=len(words))
    start = stretch.time_at(words[first].start) if first else stretch.start
    end = stretch.time_at(words[last].start) - AFTER if last < len(words) else stretch.end
    has_other_talk = (stretch.end - stretch.start) - (end - start) > _OTHER_TALK
    return (start, end) if has_other_talk and start < end else (stretch.start, stretch.end)
