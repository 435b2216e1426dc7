"""From events to sentences, and from sentences to sound."""
