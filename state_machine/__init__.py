"""The rules of the games: no audio, files, threads, clock or sentences."""
