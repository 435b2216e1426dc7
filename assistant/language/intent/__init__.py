"""From an utterance and a situation to a meaning, with its reason."""
