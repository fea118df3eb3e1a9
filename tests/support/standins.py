"""Loopback stand-ins for an OpenAI-compatible endpoint and for the MediaWiki API, after their documentation."""

import json
import re
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

KEY = "sk-test-4f9a1c77d2e8b6035a"


@dataclass
class Response:
    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0
    trickle: int = 0
    """Spaces to send first, one each 50 ms."""
    cut: bool = False


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    at: float

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


def completion(text, finish="stop", **message):
    return Response(
        {
            "id": f"chatcmpl-{time.monotonic_ns()}",
            "object": "chat.completion",
            "created": int(time.time()),
            "model": "tiny-1",
            "choices": [
                {"index": 0, "message": {"role": "assistant", "content": text, **message}, "finish_reason": finish}
            ],
            "usage": {"prompt_tokens": 11, "completion_tokens": 4, "total_tokens": 15},
        }
    )


def api_error(status, message, code=None, **headers):
    body = {"error": {"message": message, "type": code or "server_error", "param": None, "code": code}}
    return Response(body, status, {name.replace("_", "-"): value for name, value in headers.items()})


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self._answer(dict(parse_qsl(urlsplit(self.path).query)))

    def do_POST(self):
        self._answer(json.loads(self.rfile.read(int(self.headers["content-length"]))))

    def _answer(self, body):
        service = self.server
        request = Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body, time.monotonic())
        with service.lock:
            service.requests.append(request)
            service.at_once += 1
            service.most_at_once = max(service.most_at_once, service.at_once)
            response = service.answer(request)
        service.released.wait(response.delay)
        with service.lock:
            service.at_once -= 1
        data = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        self.send_response(response.status)
        length = len(data) + response.trickle
        for name, value in {"content-type": "application/json", "content-length": length, **response.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        for _ in range(response.trickle):
            self.wfile.write(b" ")
            service.released.wait(0.05)
        self.wfile.write(data[: len(data) // 2] if response.cut else data)
        self.close_connection |= response.cut

    def log_message(self, *args):
        pass


class Service(ThreadingHTTPServer):
    """Set `answer` to a function from a `Request` to a `Response`."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = lambda request: completion(f"About {request.prompt}")
        self.requests = []
        self.connections = self.at_once = self.most_at_once = 0
        self.lock = threading.Lock()
        self.released = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.released.set()
        self.shutdown()
        self.server_close()

    def verify_request(self, request, address):
        self.connections += 1
        return True

    def handle_error(self, request, address):
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, address)

    @property
    def prompts(self):
        return [request.prompt for request in self.requests]

    def environment(self, **extra):
        """Every address that `gate record` could use leads here, and so does any other, by proxy."""
        return {
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "OPENAI_API_KEY": KEY,
            "GATE_WIKIPEDIA_URL": f"{self.url}/w/api.php",
            "GATE_JUDGE_BASE_URL": "",
            "GATE_JUDGE_API_KEY": "",
            **dict.fromkeys(("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"), self.url),
            **dict.fromkeys(("no_proxy", "NO_PROXY"), "127.0.0.1"),
            **extra,
        }


def in_turn(scripts, otherwise, key=lambda request: request.prompt):
    """Answers each key with its scripted responses first."""

    def answer(request):
        with suppress(KeyError, IndexError):
            return scripts[key(request)].pop(0)
        return otherwise(request)

    return answer


def wiki(articles, extracts_a_reply=20):
    """`generator=search` with `prop=extracts|info`, in format version 2, continued as the API continues it."""

    def answer(request):
        asked = request.body
        assert (asked["action"], asked["generator"], asked["formatversion"]) == ("query", "search", "2")
        # Every word must match, unless OR joins them.
        words = re.findall(r"\w+", asked["gsrsearch"].replace(" OR ", " ").lower())
        words = [word for word in words if word not in ("a", "in", "is", "the")]
        matched = {
            title: sum(word in re.findall(r"\w+", text.lower()) for word in words) for title, text in articles.items()
        }
        least = 1 if " OR " in asked["gsrsearch"] else len(words)
        hits = sorted((title for title in articles if matched[title] >= least), key=lambda title: -matched[title])
        offset, first = int(asked.get("gsroffset", 0)), int(asked.get("excontinue", 0))
        batch = hits[offset : offset + int(asked["gsrlimit"])]
        pages = []
        for position, title in enumerate(batch):
            page = {"pageid": list(articles).index(title) + 1, "ns": 0, "title": title, "index": offset + position + 1}
            if "excontinue" not in asked:
                page |= {"fullurl": f"https://wiki.example/{title.replace(' ', '_')}", "lastrevid": 100 + position}
            if first <= position < first + extracts_a_reply:
                page["extract"] = articles[title]
            pages.append(page)
        body = {"query": {"pages": pages[::-1]}} if pages else {}
        if first + extracts_a_reply < len(batch):
            body["continue"] = {"excontinue": first + extracts_a_reply, "gsroffset": offset, "continue": "||info"}
        else:
            body["batchcomplete"] = True
            if offset + len(batch) < len(hits):
                body["continue"] = {"gsroffset": offset + len(batch), "continue": "gsroffset||"}
        return Response(body)

    return answer
