"""Taking up a game, new or resumed, and saying where it stands."""

from assistant.conversation.conversation import Conversation
from assistant.conversation.events import RecapAtHand, RecapOffer, Resumed, SandWaits
from assistant.conversation.pending import Guess
from assistant.games import seating
from assistant.language.intent.meaning import Request
from assistant.saves.ledger import Ledger
from assistant.speaking.sentences import joined
from assistant.speaking.voice import Priority
from state_machine.commands import BeginEvening, Recap, Where
from state_machine.evenings import EVENING_OVER
from state_machine.events import StoryIsKept


def begin(conversation: Conversation, ledger: Ledger, opening: str = "", waits: bool = False) -> None:
    """If it `waits` for a tutorial, only the opening is said."""
    conversation.switch_to(ledger)
    conversation.awaiting_first_words = ledger.is_resumed
    ledger.write()
    if waits:
        conversation.narration.say(opening)
    elif not ledger.is_resumed:
        conversation.narration.say(opening)
        conversation.narration.tell(seating.names_that_sound_alike(ledger.state), conversation.ask())
    else:
        _resume(conversation, opening)
    conversation.report_saving()


def _resume(conversation: Conversation, opening: str) -> None:
    """The recap is offered as a question, unless the game has one of its own or the sand is running."""
    narration, ledger, state = conversation.narration, conversation.ledger, conversation.ledger.state
    is_due = conversation.replies.is_recap_due = ledger.save.position > 0
    is_between = state.step == EVENING_OVER
    asks = is_due and not (conversation.prompt().answers or state.clock.running or state.is_under_card)
    narration.say(joined([opening, narration.sentence(Resumed(ledger.game.title))]))
    narration.tell([*[StoryIsKept()] * state.keeps_story, *[RecapAtHand()] * (is_due and not asks)])
    news = [*ledger.ask(Where().as_draft()), *[SandWaits()] * state.clock.running]
    narration.tell(news, "" if asks and is_between else conversation.ask())
    if asks:
        narration.say(offer := narration.sentence(RecapOffer(is_between)), priority=Priority.PASSING)
        wanted = Request((BeginEvening() if is_between else Recap()).as_draft(), "the story so far")
        declined = "evening_over" if is_between else "recap_declined"
        conversation.wait_for(Guess(conversation.now, (wanted,), if_declined=declined, text=offer))
