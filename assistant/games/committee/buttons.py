"""What a player might do from a phone, as the lines that they would say."""

from state_machine.committee.machine import RULES
from state_machine.committee.state import ATTRIBUTES, RESOURCES, Tale

_ANYONE = {
    "Toast": "A toast! To learning, travel, and adventure",
    "Roll for it": "Roll for it",
    "Veto": "I daresay not",
    "Concur": "I concur",
}
_WHEN_ASKED = {
    "Call the hazard": "Little did I know what challenge awaited me",
    **{f"Difficulty {level}": f"Difficulty {level}" for level in range(2, 7)},
    "Desire: aid": "I call upon my desire for aid",
    "Desire: harder": "My desire makes it harder",
    "Turn the hourglass": "Turn the hourglass",
    "I prevailed": "And so I prevailed",
    **{f"Raise {one.title()}": f"I raise my {one}" for one in ATTRIBUTES},
    "End my scene": "That ends my scene",
    "Ask for aid": "Finding myself in dire need, I turned to my companions for aid",
    "It was of no consequence": "But, of course, in the end it was of no consequence",
    "Admit defeat": "I'm embarrassed to say that for a time we were uncertain how to proceed",
    "The expedition goes on": "The expedition goes on",
    "End on the cliffhanger": "Harrowing indeed, but that is a tale for another day",
}


def for_player(tale: Tale, name: str) -> dict[str, str]:
    if not name:
        return {}
    facts = RULES.step_prompt(tale).facts
    # The seat's number, because a name could hold words of a phrase.
    me = f"Player {[player.name for player in tale.members()].index(name) + 1}"
    lines = {f"Put forward {face}": f"{me} puts forward a {face}" for face in range(6, 0, -1)}
    lines |= {f"{label} and descriptor die": f"{line} and my descriptor die" for label, line in lines.items()}
    lines["Put forward descriptor die"] = f"{me} puts forward my descriptor die"
    for trait in ATTRIBUTES + RESOURCES:
        lines[f"Use {trait.title()}"] = f"{me} uses {trait}"
        lines[f"{trait.title()} with descriptor"] = f"{me} uses {trait} with my descriptor"
    for attribute in ATTRIBUTES:
        if tale.step in ("narrating", "group_narrating"):
            lines[f"{attribute.title()} descriptor"] = f"{me} uses my {attribute} descriptor"
        lines[f"Help with {attribute.title()}"] = f"{me} will help with {attribute}"
        lines[f"Change tactics to {attribute.title()}"] = f"{me} changes tactics to {attribute}"
    lines |= {f"Lose {resource.title()}": f"{me} loses {resource}" for resource in RESOURCES}
    lines |= {
        "Unattached descriptor": f"{me} uses an unattached descriptor",
        "Sudden insight": f"{me} has a sudden insight",
        "Unknown ability": f"{me} reveals a hitherto unknown ability",
        "Cannot help": f"{me} cannot help",
        "Pass": f"{me} passes",
        "My glass is closest to half full": f"{me} is closest to half full",
        "My glass is fullest": f"{me} has the fullest glass",
        "Arrive": f"And so, on the appointed day, I, {me}, arrived in the halls of the Committee",
    }
    is_asked = name in (facts.get("player"), facts.get("opposition"))
    return lines | (_WHEN_ASKED if is_asked else {}) | _ANYONE
