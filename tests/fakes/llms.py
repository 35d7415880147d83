"""The three text APIs' side of the wire."""

import json
from dataclasses import dataclass

from tests.fakes.faults import Refusal, refuse_unless

EFFORTS = {
    "openai": ("none", "low", "medium", "high", "xhigh"),
    "anthropic": ("low", "medium", "high", "xhigh", "max"),
    "gemini": ("low", "medium", "high"),
}
ANY_EFFORT = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
SHUT_DOWN = {"gpt-5-mini"}


@dataclass
class Written:
    text: str
    # "stop", "length" or "refusal"
    ending: str
    input_tokens: int
    cached_tokens: int
    cache_write_tokens: int
    output_tokens: int
    reasoning_tokens: int


def openai_error(refusal):
    return {
        "error": {"message": refusal.message, "type": "error", "code": refusal.code, "param": refusal.param}
    }


def anthropic_error(refusal):
    return {
        "type": "error",
        "error": {"type": refusal.code or "invalid_request_error", "message": refusal.message},
    }


def responses(fake, seen, rng):
    body = seen.body
    _allow_only(body, "model instructions input max_output_tokens store reasoning text")
    refuse_unless(seen.model not in SHUT_DOWN, "The model does not exist.", 404, code="model_not_found")
    cap = body.get("max_output_tokens", 100_000)
    refuse_unless(cap >= 16, "Expected a value >= 16.", code="integer_below_min_value")
    schema = body.get("text", {}).get("format", {}).get("schema")
    effort = body.get("reasoning", {}).get("effort")
    out = _write(fake, seen, rng, body.get("instructions", ""), body.get("input"), schema, cap, effort)
    part = {"type": "output_text", "text": out.text, "annotations": []}
    if out.ending == "refusal":
        part = {"type": "refusal", "refusal": out.text}
    message = {
        "type": "message",
        "id": "msg_1",
        "role": "assistant",
        "status": "completed",
        "content": [part],
    }
    reasoning = {"type": "reasoning", "id": "rs_1", "summary": []}
    return {
        "id": "resp_1",
        "object": "response",
        "created_at": 0,
        "model": seen.model,
        "status": "incomplete" if out.ending == "length" else "completed",
        "error": None,
        "incomplete_details": {"reason": "max_output_tokens"} if out.ending == "length" else None,
        "output": [reasoning] * bool(out.reasoning_tokens) + [message] * bool(out.text),
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
        "usage": {
            "input_tokens": out.input_tokens,
            "input_tokens_details": {"cached_tokens": out.cached_tokens, "cache_write_tokens": 0},
            "output_tokens": out.output_tokens,
            "output_tokens_details": {"reasoning_tokens": out.reasoning_tokens},
            "total_tokens": out.input_tokens + out.output_tokens,
        },
    }


def messages(fake, seen, rng):
    body = seen.body
    _allow_only(body, "model max_tokens system messages output_config thinking")
    refuse_unless("anthropic-version" in seen.headers, "anthropic-version: header is required")
    refuse_unless("max_tokens" in body, "max_tokens: Field required")
    refuse_unless(
        "thinking" not in body or "opus" not in seen.model, "thinking cannot be disabled for this model"
    )
    config, system = body.get("output_config", {}), body.get("system", "")
    cacheable = isinstance(system, list) and "cache_control" in system[-1]
    system = system if isinstance(system, str) else "".join(block["text"] for block in system)
    prompt, schema = body["messages"][-1]["content"], config.get("format", {}).get("schema")
    out = _write(fake, seen, rng, system, prompt, schema, body["max_tokens"], config.get("effort"), cacheable)
    thinking = {"type": "thinking", "thinking": "", "signature": "sig"}
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": seen.model,
        "content": [thinking] * bool(out.reasoning_tokens)
        + [{"type": "text", "text": out.text}] * bool(out.text),
        "stop_reason": {"stop": "end_turn", "length": "max_tokens"}.get(out.ending, out.ending),
        "usage": {
            "input_tokens": out.input_tokens - out.cached_tokens - out.cache_write_tokens,
            "cache_read_input_tokens": out.cached_tokens,
            "cache_creation_input_tokens": out.cache_write_tokens,
            "output_tokens": out.output_tokens,
            "output_tokens_details": {"thinking_tokens": out.reasoning_tokens},
        },
    }


def chat(fake, seen, rng):
    body, vendor = seen.body, seen.vendor
    own = {"deepseek": "thinking", "openrouter": "reasoning"}.get(vendor, "")
    _allow_only(body, f"model messages max_tokens response_format reasoning_effort {own}")
    texts = {message["role"]: message["content"] for message in body["messages"]}
    refuse_unless(all(texts.values()), "A message is empty.")
    system, wanted = texts.get("system", ""), body.get("response_format", {})
    schema = wanted.get("json_schema", {}).get("schema")
    if vendor == "deepseek" and wanted:
        refuse_unless(not schema, "This response_format type is unavailable now")
        refuse_unless("json" in str(texts).lower(), "Prompt must contain the word 'json'")
        schema = json.loads(system.rpartition("schema: ")[2]) if "schema: " in system else {"type": "object"}
    effort = body.get("reasoning_effort") or body.get("reasoning", {}).get("effort")
    out = _write(fake, seen, rng, system, texts.get("user"), schema, body.get("max_tokens", 8192), effort)
    usage = {"prompt_tokens": out.input_tokens, "total_tokens": out.input_tokens + out.output_tokens}
    if vendor == "gemini":
        usage["completion_tokens"] = out.output_tokens - out.reasoning_tokens
    else:
        usage["completion_tokens"] = out.output_tokens
        usage["completion_tokens_details"] = {"reasoning_tokens": out.reasoning_tokens}
    if vendor == "deepseek":
        usage["prompt_cache_hit_tokens"] = out.cached_tokens
    else:
        usage["prompt_tokens_details"] = {"cached_tokens": out.cached_tokens}
    ending = "content_filter" if out.ending == "refusal" else out.ending
    choice = {"index": 0, "message": {"role": "assistant", "content": out.text}, "finish_reason": ending}
    return {
        "id": "1",
        "object": "chat.completion",
        "created": 0,
        "model": seen.model,
        "choices": [choice],
        "usage": usage,
    }


def _write(fake, seen, rng, system, prompt, schema, cap, effort, cacheable=True):
    refuse_unless(isinstance(prompt, str) and prompt.strip(), "The input must be text that is not blank.")
    _check_effort(effort, fake.efforts.get(seen.model, EFFORTS.get(seen.vendor, ANY_EFFORT)))
    if schema and seen.vendor in ("openai", "anthropic"):
        refuse_unless(schema.get("type") == "object", "The schema's root must be an object.")
        _check_strict(schema, seen.vendor)
    seen.system, seen.prompt, seen.schema = system, prompt, schema
    text, ending = _spoil(fake.brain.write(system, prompt, schema, rng), seen.fault, schema)
    reasoning = cap if seen.fault == "starved" else min(cap, fake.reasoning_tokens)
    if len(text) > 4 * (cap - reasoning):
        text, ending = text[: 4 * (cap - reasoning)], "length"
    prefix = len(system) // 4 if cacheable and len(system) // 4 >= fake.shortest_cached else 0
    hit = (seen.model, system) in fake.cache
    if prefix:
        fake.cache.add((seen.model, system))
    seen.billed = {
        "input_tokens": 8 + (len(system) + len(prompt) + len(str(schema or ""))) // 4,
        "cached_tokens": prefix if hit else 0,
        "cache_write_tokens": prefix if seen.vendor == "anthropic" and not hit else 0,
        "output_tokens": reasoning + (len(text) + 3) // 4,
        "reasoning_tokens": reasoning,
    }
    return Written(text, ending, **seen.billed)


def _spoil(text, fault, schema):
    match fault:
        case "truncated":
            return text[: len(text) // 2] or "Let me think about", "length"
        case "empty":
            return "", "stop"
        case "unparsable":
            return "Hmm, that is a hard one.", "stop"
        case "refused":
            return "I can't help with that.", "refusal"
        case "illegal" if schema:
            # A move that is well formed and that no piece can make.
            return json.dumps(dict.fromkeys(schema["properties"], "a1h7")), "stop"
        case "illegal":
            return "999", "stop"
    return text, "stop"


def _allow_only(body, names):
    if unknown := body.keys() - set(names.split()):
        raise Refusal(400, f"Unknown parameter: '{min(unknown)}'.", "unknown_parameter")


def _check_effort(effort, allowed):
    if effort and effort not in allowed:
        listed = f" Supported values are: {', '.join(map(repr, allowed))}." if allowed else ""
        message = f"Unsupported value: effort {effort!r} is not supported with this model.{listed}"
        raise Refusal(400, message, "unsupported_value", "reasoning.effort")


def _check_strict(schema, vendor):
    properties = schema.get("properties", {})
    if schema.get("type") == "object":
        refuse_unless(schema.get("additionalProperties") is False, "'additionalProperties' must be false.")
        all_required = set(schema.get("required", ())) == properties.keys()
        refuse_unless(all_required or vendor != "openai", "Every property must be required.")
    refuse_unless(len(schema.get("enum", ())) <= 1000, "A schema may have at most 1000 enum values.")
    bounded = schema.keys() & {"minimum", "maximum", "minLength", "maxLength", "maxItems"}
    refuse_unless(not bounded or vendor != "anthropic", f"The schema may not have {bounded}.")
    for child in (*properties.values(), *schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
        _check_strict(child, vendor)
