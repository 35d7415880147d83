"""What the rules can find, and how each finding is put to the player."""

from enum import Enum


class Finding(Enum):
    ACCEPTED = True, "That is one of the accepted answers."
    EXACT = True, "That matches the answer."
    SAME_WORDS = True, "That is the answer in another form."
    SPELLING = True, "Right: spelling is forgiven when the sound is kept."
    OTHER_NAME = True, "That is another name for the answer."
    SURNAME = True, "A surname is enough here."
    SAME_PERSON = True, "That names the right person."
    ENOUGH = True, "That is enough to identify the answer."
    FULLER = True, "That gives the answer, with some extra detail."
    ALL_PARTS = True, "Every part is there, and the order doesn't matter."

    REJECTED = False, "That is on this clue's list of wrong answers."
    EMPTY = False, "No response was given."
    TOO_LONG = False, "That is too long to be a response."
    INSTRUCTION = False, "That is a message to the judge, not a response."
    HEDGE = False, "Give one response, not a choice of them."
    LIST = False, "A list of guesses doesn't count."
    NEGATION = False, "Say what the answer is, not what it isn't."
    REPEATS_CLUE = False, "That only repeats words from the clue."
    MISSING_PART = False, "The answer has several parts, and they are not all there."
    INCOMPLETE = False, "That is incomplete."
    FIRST_NAME = False, "A first name alone is not enough."
    AMBIGUOUS = False, "More than one person of that name could fit. The first name is needed."
    OTHER_PERSON = False, "That names someone else."
    OTHER_NUMBER = False, "That is not the right number."
    OTHER_THING = False, "That names something else."

    def __init__(self, correct: bool, reason: str) -> None:
        self.correct = correct
        self.reason = reason
