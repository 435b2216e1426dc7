"""From sound to words: Vosk proposes a phrase, and a free reading of the same audio checks it."""
