"""The graph that the recognisers follow."""

import random
from itertools import pairwise

import pytest

from assistant.hearing.finding import phrase_finder
from assistant.hearing.vosk.covering import covering
from assistant.hearing.word_graph import WordGraph, armed_graph, written_words
from assistant.language.grammar.book import PhraseBook
from assistant.language.text.words import plain_words
from benchmarks.hearing import scenes


def start_of(*wordings):
    book = PhraseBook(
        {"phrases": {"one": {"example": "", "about": "", "say": list(wordings)}}, "ranges": {"n": [1, 30]}}
    )
    graph = WordGraph(book, (), with_endings=False)
    return graph.step([graph.start("say", ["one"])])


def test_every_phrase_of_the_manual_is_in_the_graph():
    for phrase in (one for one in scenes.phrases() if not one.changed):
        attention = scenes.attention_at(phrase.scene)
        match = phrase_finder(attention.book, attention.arming).find(phrase.text)
        words = plain_words(phrase.text)[: match.dictated_from if match.dictated else None]
        assert armed_graph(attention.book, attention.arming).opening.after(words).is_end, phrase.text


@pytest.mark.parametrize("scene", ["committee/narrating", "public-access/day"])
def test_any_way_through_the_graph_is_a_phrase(scene):
    attention, chance = scenes.attention_at(scene), random.Random(0)
    matcher, lines = phrase_finder(attention.book, attention.arming), []
    while len(lines) < 150:
        step, words = armed_graph(attention.book, attention.arming).in_talk, []
        while step.written and (not step.is_end or words == ["narrator"]):
            words.append(chance.choice([word for word in step.written if not word.endswith("'s")] or [*step.written]))
            step = step.written[words[-1]]
        lines += [" ".join(words)] * step.is_end
    # A list of players may stop at one name in the graph, and only the matcher knows that some phrases need two.
    assert [
        line
        for line in lines
        if not matcher.find(line) and not {"tied", "share", "turn", "nostalgic"} & set(line.split())
    ] == []


@pytest.mark.parametrize("line", ["I'll take 18", "I will take eighteen", "I'll take twenty-one"])
def test_words_may_be_written_as_a_recogniser_writes_them(line):
    step = start_of("i will take {n}")
    for word in written_words(line):
        step = step.written[word]
    assert step.is_end


def test_a_grammar_holds_every_pair_of_words_without_listing_its_sentences():
    places = [[f"{first}{second}" for second in "abcdef"] for first in "klmnopqr"]
    sentences = covering(start_of(" ".join(f"({'|'.join(place)})" for place in places)), lambda word: False)
    pairs = {pair for sentence in sentences for pair in pairwise(sentence.split())}
    assert pairs == {(one, other) for left, right in pairwise(places) for one in left for other in right}
    assert len(sentences) <= len(pairs) < 6**4
    assert {len(sentence.split()) for sentence in sentences} == {8}


def test_a_graph_that_has_opened_out_far_is_let_go():
    attention = scenes.attention_at("public-access/day")
    first = armed_graph(attention.book, attention.arming)
    assert armed_graph(attention.book, attention.arming) is first
    steps = {first.in_talk}
    for _ in range(12):
        steps |= {after for step in list(steps)[:1500] for after in step.plain.values()}
    assert armed_graph(attention.book, attention.arming) is not first
