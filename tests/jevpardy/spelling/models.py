"""Pretend System One models for the decoders to question."""

import random
from dataclasses import dataclass, field

from jevpardy.spelling import DECODERS
from players.asks import Answer, Limits
from players.local.conventions import NONE_OF_THESE, WHOLE_WORDS, WRITTEN


@dataclass
class Model:
    """Answers each question with `weigh(question)`, rounded as Jev rounds, and keeps the requests."""

    weigh: object
    requests: list = field(default_factory=list)

    async def __call__(self, decision):
        self.requests.append(decision)
        return {name: self.answer(question) for name, question in decision.questions.items()}

    def answer(self, question):
        weights = self.weigh(question)
        total = sum(weights.values()) or 1
        return Answer(
            choice=max(question.options, key=lambda option: weights.get(option, 0)),
            probabilities={option: round(weights.get(option, 0) / total, 2) for option in question.options},
        )


def believing(beliefs):
    """Weighs options as a model would that believes in these responses, each with its probability."""

    def weigh(question):
        about = question.instructions if isinstance(question.instructions, dict) else {}
        written = about.get(WRITTEN, "")
        ending = " " if about.get(WHOLE_WORDS) else ""
        weights = dict.fromkeys(question.options, 0.0)
        for response, belief in beliefs.items():
            if not response.startswith(written):
                continue
            fits = [
                option
                for option in question.options
                if option.removesuffix("?") == response
                or (option != written and (response + ending).startswith(option + ending))
            ]
            for option in fits or {NONE_OF_THESE} & weights.keys():
                weights[option] += belief
        return weights

    return weigh


def knowing(response):
    return Model(believing({response: 1.0}))


async def spell(decoder, model, limits=None, category="Things", clue="This is the thing.", seed=1):
    steps = DECODERS[decoder](category, clue, model, limits or Limits(), random.Random(seed))
    return [progress async for progress in steps]
