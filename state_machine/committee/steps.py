"""The steps of the game, in the groups that rules hold for."""

BEFORE_TOAST = ("offer_set_up", "interview", "introductions")
SAND_RUNNING = ("narrating", "asking", "helper_attribute")
WITH_DICE = ("narrating", "group_narrating")
GROUP_DICE = ("group_attributes", "group_narrating")
IN_STYMIE = ("glasses", "losses", "way_out")
IN_SCENE = (
    *("scene", "difficulty", "attribute", *SAND_RUNNING, "victory", "had_finished", "reflection"),
    *("no_consequence", "defeat", *IN_STYMIE, "untimed", "timed", "timed_out"),
)
IN_GROUP = ("framing", "group_attributes", "group_narrating", "group_reflection", "twist", "untracked_group")
IN_PLAY = (*IN_SCENE, *IN_GROUP)
BETWEEN_SCENES = ("names", *BEFORE_TOAST, "scene", "framing", "twist", "evening_over")
UNDECIDED = ("attribute", *SAND_RUNNING, "victory", "group_attributes", "group_narrating")
