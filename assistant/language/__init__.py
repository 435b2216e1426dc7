"""From words to a command: the phrase notation, and the matcher that typed and spoken words share."""
