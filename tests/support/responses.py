"""Small responses in each provider's shape."""

import json

TEXT = "Pier 4"
BOOK = ("book", {"seats": 2})
OPENAI_CALL = {"id": "c1", "type": "function", "function": {"name": "book", "arguments": '{"seats": 2}'}}
TOOL_USE = {"type": "tool_use", "id": "t1", "name": "book", "input": {"seats": 2}}
ASKED = {"role": "user", "content": "Where from?"}
ANSWERED = {"role": "assistant", "content": TEXT}


def chat(finish="stop", **message):
    choice = {"message": {**ANSWERED, **message}, "finish_reason": finish}
    return {"object": "chat.completion", "choices": [choice], "usage": {"prompt_tokens": 7, "completion_tokens": 3}}


def response(*output, status="completed", **rest):
    return {"object": "response", "status": status, "output": [{"type": "reasoning", "summary": []}, *output], **rest}


def said(text=TEXT, **rest):
    return {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}], **rest}


def claude(*content, stop="end_turn"):
    usage = {"input_tokens": 7, "output_tokens": 3, "cache_read_input_tokens": 90}
    return {"type": "message", "role": "assistant", "content": list(content), "stop_reason": stop, "usage": usage}


def gemini(*parts, finish="STOP"):
    return {"candidates": [{"content": {"role": "model", "parts": list(parts)}, "finishReason": finish}]}


def bedrock(*content, stop="end_turn"):
    return {"output": {"message": {"role": "assistant", "content": list(content)}}, "stopReason": stop}


def ollama(content, done=True, **rest):
    return {"message": {"role": "assistant", "content": content}, "done": done, **rest}


def promptfoo(reason=0, **reply):
    return {"results": {"results": [{"testIdx": 0, "failureReason": reason, "error": "x", "response": reply}]}}


def observation(output, **rest):
    return {"id": "o1", "traceId": "t", "type": "GENERATION", "output": output, **rest}


def spans(status=None, **attributes):
    listed = [{"key": "gen_ai." + key.replace("__", "."), "value": {"stringValue": v}} for key, v in attributes.items()]
    tool = {"spanId": "s0", "attributes": [{"key": "gen_ai.operation.name", "value": {"stringValue": "execute_tool"}}]}
    return {
        "resourceSpans": [{"scopeSpans": [{"spans": [tool, {"spanId": "s1", "attributes": listed, "status": status}]}]}]
    }


def otel_message(*parts, **rest):
    return json.dumps([{"role": "assistant", "parts": list(parts), **rest}])


def sse(*events):
    return "".join(f"event: e\ndata: {json.dumps(event)}\n\n" for event in events)


def chunk(finish=None, index=0, **delta):
    return {"object": "chat.completion.chunk", "choices": [{"index": index, "delta": delta, "finish_reason": finish}]}
