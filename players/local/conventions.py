"""How a decision says that its options continue a text.

A hosted model reads these as plain English. The local model is too small to follow instructions,
so it looks for the names.
"""

from collections.abc import Mapping
from typing import Any

# In a state: worked examples. The keys that they have and the state lacks are what is asked for.
EXAMPLES = "examples"
# In a state: phrases that options begin with, though each example gives its own after its answer.
OPENINGS = "openings"
SEPARATOR = "; "
# In a question's instructions: the text that every option continues. That text itself means "stop".
WRITTEN = "written_so_far"
# In a question's instructions: true when each option ends with a complete word.
WHOLE_WORDS = "whole_words"
# The option that stands for everything that a list leaves out.
NONE_OF_THESE = "(none of these)"


def few_shot(state: Mapping[str, Any]) -> str:
    """A state with worked examples as a document that breaks off where the reply belongs."""
    examples = state[EXAMPLES]
    given = [key for key in examples[0] if key in state]
    asked = [key for key in examples[0] if key not in state]

    def block(case: Mapping[str, Any]) -> str:
        lines = [f"{key.capitalize()}: {' '.join(str(case[key]).split())}" for key in given]
        reply = SEPARATOR.join(str(case[key]) for key in asked if key in case)
        return "\n".join([*lines, f"{asked[0].capitalize()}: {reply}".rstrip()])

    preamble = [value for key, value in state.items() if key not in given and isinstance(value, str)]
    return "\n\n".join([*preamble, *map(block, examples), block(state)])
