"""Writing a phrase into a free reading, in the place where it was garbled."""

from rapidfuzz.distance import Indel

from assistant.language.words import Word, plain_words


def _as_written(said: list[str]) -> str:
    text = " ".join("I" if word == "i" else word for word in said)
    return f"{text[0].upper()}{text[1:]}."


def rewritten(text: str, words: list[Word], start: int, end: int, said: list[str]) -> str:
    """Only the words that differ are changed, so that the cost is theirs and not the punctuation's."""
    if start == end:
        return _as_written(said)
    span = words[start:end]
    same = {
        block.b + offset: block.a + offset
        for block in Indel.opcodes([word.text for word in span], said).as_matching_blocks()
        for offset in range(block.size)
    }
    pieces = ""
    for index, plain in enumerate(said):
        at, gap, raw = same.get(index), " " * bool(index), ""
        if at is not None:
            raw = text[span[at].start : span[at].end]
            if same.get(index - 1) == at - 1:
                gap = text[span[at - 1].end : span[at].start] or gap
        pieces += gap + (raw if plain_words(raw) == (plain,) else "I" if plain == "i" else plain)
    opening = text[: span[0].start]
    if not opening.strip() or span[0].gap == 2:
        pieces = pieces[0].upper() + pieces[1:]
    return opening + pieces + text[span[-1].end :]
