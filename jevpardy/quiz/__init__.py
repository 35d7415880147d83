"""Compares contestants and decoders on the same clues, with no race and no pacing."""
