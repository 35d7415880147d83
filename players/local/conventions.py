"""How a decision says that its options continue a text.

A hosted model reads these as plain English. The local model is too small to follow instructions,
so it looks for the names.
"""

from collections.abc import Mapping
from typing import Any

# In a state: worked examples. The one key that they have and the state lacks is what is asked for.
EXAMPLES = "examples"
# In a question's instructions: the text that every option continues. That text itself means "stop".
WRITTEN = "written_so_far"
# In a question's instructions: true when each option ends with a complete word.
WHOLE_WORDS = "whole_words"
# The option that stands for everything that a list leaves out.
NONE_OF_THESE = "(none of these)"


def few_shot(state: Mapping[str, Any]) -> str:
    """A state with worked examples as a document that breaks off where the reply belongs."""
    examples = state[EXAMPLES]
    asked = next((key for key in examples[0] if key not in state), "answer")
    preamble = [str(value) for key, value in state.items() if key != EXAMPLES and key not in examples[0]]
    case = {key: state[key] for key in examples[0] if key in state} | {asked: ""}
    blocks = (
        "\n".join(f"{key.capitalize()}: {' '.join(str(value).split())}" for key, value in block.items())
        for block in (*examples, case)
    )
    return "\n\n".join([*preamble, *blocks]).rstrip()
