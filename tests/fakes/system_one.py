"""System One's side of the wire."""

import json

from tests.fakes.faults import refuse_unless

MODELS = {"jev-latest": "jev-1.14.0", "jev-preview": "jev-1.16.0"} | {
    f"jev-1.{minor}.0": f"jev-1.{minor}.0" for minor in (13, 14, 16)
}
OVERHEAD_TOKENS = 280
MOST_TOKENS, MOST_TOKENS_A_QUESTION = 64_000, 32_000


def error(refusal):
    if refusal.status == 422:
        return {"detail": [{"loc": ["body"], "msg": refusal.message, "type": "value_error"}]}
    return {"detail": {"error_type": refusal.code, "message": refusal.message}}


def answer(fake, seen, rng):
    body = seen.body
    tokens = OVERHEAD_TOKENS + seen.size // 4
    _check(seen, tokens)
    answers = {
        name: _answer(fake.brain, body["state"], asked, rng) for name, asked in body["questions"].items()
    }
    first = next(iter(answers))
    if seen.fault == "illegal" and answers[first]["type"] == "choice":
        answers[first]["choice"] = "never offered"
    elif seen.fault:
        del answers[first]
    seen.billed = {"input_tokens": tokens, "output_tokens": 18 * len(body["questions"])}
    return {"model": MODELS.get(seen.model, seen.model), "answers": answers, "usage": dict(seen.billed)}


def _check(seen, tokens):
    body = seen.body
    refuse_unless(isinstance(body.get("state"), str | dict | list), "Field required: state", 422)
    refuse_unless(
        isinstance(body.get("questions"), dict) and body["questions"], "Field required: questions", 422
    )
    refuse_unless(body.keys() == {"model", "state", "questions"}, "Extra inputs are not permitted", 422)
    known = seen.vendor != "typesafe" or seen.model in MODELS
    refuse_unless(known, f"Unknown model: {seen.model}", code="api_usage_error")
    for question in body["questions"].values():
        kind, criteria = question.get("type"), question.get("criteria")
        if kind == "choice":
            refuse_unless(
                isinstance(criteria, dict) and 1 <= len(criteria) <= 255, "Give 1 to 255 choices", 422
            )
        elif kind == "score":
            fits = isinstance(criteria, list) and 1 <= len(criteria) <= 10 and None not in criteria
            refuse_unless(fits, "Give 1 to 10 levels", 422)
        else:
            refuse_unless(kind == "noul", "Unknown question type", 422)
            refuse_unless(criteria or question.get("instructions"), "A noul needs criteria or instructions")
    if tokens > MOST_TOKENS_A_QUESTION:
        longest = max(len(json.dumps([body["state"], question])) for question in body["questions"].values())
        fits = tokens <= MOST_TOKENS and longest // 4 <= MOST_TOKENS_A_QUESTION
        refuse_unless(fits, None, code="max_tokens_exceeded")


def _answer(brain, state, question, rng):
    kind, criteria = question["type"], question.get("criteria")
    if kind == "noul":
        return {"type": kind, "noul": round(brain.noul(state, question, rng), 2)}
    keys = list(criteria) if kind == "choice" else [str(level) for level in range(len(criteria))]
    weights = brain.weigh(state, question, rng)
    total, count = sum(weights.get(key, 0) for key in keys), len(keys)
    shares = {key: weights.get(key, 0) / total if total else 1 / count for key in keys}
    best = max(keys, key=shares.get)
    # Steps of 0.01 with float noise and exact zeros, in an order that is not the request's.
    rounded = {key: round(shares[key] * 100) * 0.01 for key in reversed(keys)}
    if kind == "choice":
        confidence = (shares[best] - 1 / count) / (1 - 1 / count) if count > 1 else 1
        return {
            "type": kind,
            "choice": best,
            "probabilities": rounded,
            "confidence": abs(round(confidence, 2)),
        }
    spread = sum(share * abs(int(level) - int(best)) for level, share in shares.items())
    widest = sum(abs(level - (count - 1) / 2) for level in range(count)) / count
    return {
        "type": kind,
        "score": round(sum(int(level) * share for level, share in shares.items()), 2),
        "confidence": round(max(0, 1 - spread / widest), 2) if widest else 1,
        "legend": dict(zip(keys, criteria, strict=True)),
        "probabilities": rounded,
    }
