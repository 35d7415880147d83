"""What the fake's models think. `rng` is seeded by the request, so the order of calls changes nothing."""

import itertools
import json
import re

from players.local.conventions import NONE_OF_THESE, WHOLE_WORDS, WRITTEN


class Brain:
    """A valid answer to anything. Questions come as they were sent: {type, instructions, criteria}."""

    def weigh(self, state, question, rng):
        """Weights by option, or by level ("0", "1", ...) for a score. Those left out get 0."""
        criteria = question["criteria"]
        keys = criteria if question["type"] == "choice" else map(str, range(len(criteria)))
        return {key: rng.random() ** 4 for key in keys}

    def noul(self, state, question, rng):
        return rng.random()

    def write(self, system, prompt, schema, rng):
        return json.dumps(instance_of(schema, rng)) if schema else "1"


class Saying(Brain):
    """Writes these texts in turn, and the last one ever after."""

    def __init__(self, *texts):
        self._texts = itertools.chain(texts, itertools.repeat(texts[-1]))

    def write(self, system, prompt, schema, rng):
        return next(self._texts)


class Knowing(Brain):
    """Spells and writes `answers[clue]`, or `otherwise`. As a judge it accepts what holds that answer."""

    def __init__(self, answers, otherwise="no idea"):
        self.answers, self.otherwise = answers, otherwise

    def weigh(self, state, question, rng):
        if question["type"] != "choice" or not (isinstance(state, dict) and "clue" in state):
            return super().weigh(state, question, rng)
        options, about = question["criteria"], question.get("instructions")
        about = about if isinstance(about, dict) else {}
        written = about.get(WRITTEN, "")
        answer = self.answers.get(state["clue"], self.otherwise).lower()
        # Marks that the alphabet lacks are skipped, so try the fullest spelling first.
        for unwritable in (r"[^a-z0-9 '.-]", r"[^a-z0-9 ]", r"[^a-z ]"):
            response = "what is " + " ".join(re.sub(unwritable, "", answer).split())
            if fitting := [option for option in options if _continues(option, written, response, about)]:
                return dict.fromkeys(fitting, 1)
        return {
            next((option for option in options if option == NONE_OF_THESE or written.endswith(option)), ""): 1
        }

    def noul(self, state, question, rng):
        return 0.97 if self._accepts(state) else 0.03

    def write(self, system, prompt, schema, rng):
        answer = f"What is {self._answer_within(prompt)}?"
        if not schema:
            return answer
        fields = instance_of(schema, rng)
        for name, value in fields.items():
            if isinstance(value, bool):
                fields[name] = self._accepts(prompt)
            elif name in ("answer", "response"):
                fields[name] = answer
        return json.dumps(fields)

    def _answer_within(self, text):
        asked = [
            clue for clue in self.answers if clue in text or json.dumps(clue, ensure_ascii=False) in text
        ]
        return self.answers[max(asked, key=len)] if asked else self.otherwise

    def _accepts(self, case):
        text = case if isinstance(case, str) else json.dumps(case, ensure_ascii=False)
        responses = re.findall(r'response"?: *(.*?)(?:", "|$)', text, re.IGNORECASE | re.MULTILINE)
        return bool(responses) and self._answer_within(text).lower() in responses[-1].lower()


def _continues(option, written, response, about):
    if not response.startswith(written):
        return False
    if about.get(WHOLE_WORDS):
        return f"{response} ".startswith(f"{option} ")
    if not written:
        return option in (response + "?", "what is")
    # An option shows only the end of a long text.
    ends = range(len(written) + 1, len(written) + 3) if written != response else [len(written)]
    return any(response[:end].endswith(option) and len(option) >= min(end, 20) for end in ends)


def instance_of(schema, rng):
    if "enum" in schema:
        return rng.choice(schema["enum"])
    if "anyOf" in schema:
        return instance_of(schema["anyOf"][0], rng)
    match schema.get("type"):
        case "object":
            return {name: instance_of(field, rng) for name, field in schema.get("properties", {}).items()}
        case "array":
            return [instance_of(schema["items"], rng) for _ in range(schema.get("minItems", 1))]
        case "integer":
            return rng.randint(schema.get("minimum", 1), schema.get("maximum", 4))
        case "number":
            return round(rng.uniform(schema.get("minimum", 0), schema.get("maximum", 1)), 2)
        case "boolean":
            return rng.random() < 0.5
    return schema.get("const", "It looks best.")
