"""The commands and refusals about the players' voices."""

from state_machine.messages import GraveChange, Query, Reason


class OfOneVoice(GraveChange, frozen=True):
    """With none of these, it is the speaker's."""

    player: str = ""
    keeper: bool = False
    # The words in which they gave their name, if it was not matched as a player's.
    text: str = ""


class LearnVoice(OfOneVoice, frozen=True): ...


class HowToLearnVoices(Query, frozen=True):
    player: str = ""


class ForgetVoices(GraveChange, frozen=True): ...


class ForgetVoice(OfOneVoice, frozen=True): ...


class ListVoices(Query, frozen=True): ...


class WhoAmI(Query, frozen=True): ...


class VoicesNeedAMicrophone(Reason, frozen=True): ...


class VoicesNeedTheBetterEar(Reason, frozen=True): ...


class VoicesNeedTheRealGame(Reason, frozen=True): ...


class VoicesNeedASeat(Reason, frozen=True):
    name: str


class VoicesWaitForTheSand(Reason, frozen=True): ...


class VoiceLessonIsOn(Reason, frozen=True):
    who: str
