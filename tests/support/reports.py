"""A listener's reports, given by hand to a table at one of the benchmark's scenes."""

from benchmarks.hearing import scenes


def heard(scene, *reports):
    clerk, records = scenes.clerk_at(scene), []
    clerk.narration.listeners.append(records.append)
    for report in reports:
        clerk.receive(report)
    return records


def told(scene, *reports):
    """What was done, or else what was said."""
    records = heard(scene, *reports)
    return scenes.meanings_in(records) or " ".join(one["text"] for one in records if one["type"] == "said")
