"""How a decision says that its options continue a text.

A hosted model reads these as plain English. The local model is too small to follow instructions,
so it looks for the names.
"""

# In a state: worked examples. The one key that they have and the state lacks is what is asked for.
EXAMPLES = "examples"
# In a question's instructions: the text that every option continues. That text itself means "stop".
WRITTEN = "written_so_far"
# In a question's instructions: true when each option ends with a complete word.
WHOLE_WORDS = "whole_words"
# The option that stands for everything that a list leaves out.
NONE_OF_THESE = "(none of these)"
