"""Searching Wikipedia through the MediaWiki Action API: the lead section of each article found."""

import json
import os
import re
import urllib.error
import urllib.parse
import urllib.request
from functools import partial
from http.client import HTTPException
from itertools import chain, zip_longest
from typing import Any

from aiqg_plus import __version__
from aiqg_plus.base.errors import GateError
from aiqg_plus.base.findings import show
from aiqg_plus.base.size_limits import MAX_ITEM_BYTES
from aiqg_plus.commands.record.pacing import Pacer, Stopped, Transient, asked_wait, transient_status

CONTACT_VARIABLE = "GATE_CONTACT"
_LONGEST_QUERY = 300
_EXTRACTS_A_PAGE = 20
_MOST_PAGES = 200
_LAG_SECONDS = 5
# Errors come with status 200. These pass; the first two ask the client to slow down.
_BUSY = ("maxlag", "ratelimited", "cirrussearch-too-busy-error", "cirrussearch-backend-error", "internal_api_error")


def check_contact() -> None:
    """Wikimedia's User-Agent policy asks for one, and clients without it are throttled or blocked."""
    if not os.environ.get(CONTACT_VARIABLE, "").strip():
        remedy = f"set {CONTACT_VARIABLE} to your email address or your project's page"
        raise GateError("Wikipedia asks every client for a contact address", remedy)


class Wikipedia:
    def __init__(self, url: str, timeout: float, pacer: Pacer) -> None:
        self._url = url
        self._timeout = timeout
        self._pacer = pacer
        contact = urllib.parse.quote(os.environ.get(CONTACT_VARIABLE, ""), safe="@:/; ")
        self._agent = f"aiqg-plus/{__version__} ({contact or 'gate record'}) Python-urllib"

    def search(self, query: str, results: int) -> list[dict[str, Any]]:
        """A passage for each paragraph, best article first."""
        return _paragraphs(self._articles(_plain(query)[:_LONGEST_QUERY], results))

    def search_sentence(self, sentence: str, results: int) -> list[dict[str, Any]]:
        """The search wants every word, so a wrong figure or name would hide the article that refutes it.

        The articles that have any of the words therefore take turns with those that have them all.
        """
        # AND, OR and NOT are operators only in capitals.
        words = _plain(sentence).lower()
        # The longest words tell most, where not all fit.
        terms = sorted(dict.fromkeys(re.findall(r"[^\s,;()]*[^\s,;().]", words)), key=len, reverse=True)
        any_word = " OR ".join(terms)
        if len(any_word) > _LONGEST_QUERY:
            any_word = any_word[:_LONGEST_QUERY].rsplit(" OR", 1)[0]
        found = [self._articles(query, results) for query in dict.fromkeys((any_word, words[:_LONGEST_QUERY]))]
        by_title = {page["title"]: page for page in chain.from_iterable(zip_longest(*found)) if page}
        return _paragraphs(list(by_title.values())[:results])

    def _articles(self, words: str, results: int) -> list[dict[str, Any]]:
        request = {
            "action": "query",
            "format": "json",
            "formatversion": 2,
            "maxlag": _LAG_SECONDS,
            "generator": "search",
            "gsrsearch": words,
            "gsrnamespace": 0,
            "gsrlimit": min(results, _EXTRACTS_A_PAGE),
            "prop": "extracts|info",
            "exintro": 1,
            "explaintext": 1,
            "exlimit": "max",
            "inprop": "url",
        }
        try:
            return [
                {
                    "text": page.get("extract", "").strip(),
                    "source": page["fullurl"],
                    "title": page["title"],
                    "revision": page.get("lastrevid"),
                }
                for page in (self._pages(request, results) if words else [])
            ]
        except (AttributeError, KeyError, TypeError):
            raise _not_the_api() from None

    def _pages(self, request: dict[str, Any], results: int) -> list[dict[str, Any]]:
        """A reply may hold only some of its articles' extracts, and only some of the articles."""
        pages: dict[int, dict[str, Any]] = {}
        onward: dict[str, Any] = {}
        for _ in range(_MOST_PAGES):
            address = f"{self._url}?{urllib.parse.urlencode(request | onward)}"
            reply = self._pacer.call(partial(self._attempt, address))
            for page in reply.get("query", {}).get("pages", ()):
                # The search index may still list an article that has been deleted.
                if page.keys().isdisjoint(("missing", "invalid")):
                    pages.setdefault(page["pageid"], {}).update(page)
            onward = reply.get("continue", {})
            if not onward or ("batchcomplete" in reply and len(pages) >= results):
                return sorted(pages.values(), key=lambda page: page.get("index", 0))[:results]
        raise GateError(f"Wikipedia's reply goes on past {_MOST_PAGES} pages", "record it again")

    def _attempt(self, address: str) -> dict[str, Any]:
        request = urllib.request.Request(address, headers={"User-Agent": self._agent})
        try:
            with urllib.request.urlopen(request, timeout=self._timeout) as response:
                body, headers = response.read(MAX_ITEM_BYTES), response.headers
        except urllib.error.HTTPError as error:
            problem = f"Wikipedia answered {error.code}"
            remedy = f"check the language, and put your address in {CONTACT_VARIABLE}"
            raise transient_status(problem, error.code, _lowered(error.headers)) or Stopped(problem, remedy) from None
        except urllib.error.URLError:
            raise Transient("Wikipedia cannot be reached", down=True) from None
        except TimeoutError:
            raise Transient(f"Wikipedia did not answer within {self._timeout:g} s") from None
        except (OSError, HTTPException):
            raise Transient("the connection to Wikipedia broke") from None
        try:
            reply: dict[str, Any] = json.loads(body)
        except ValueError:
            raise Transient("Wikipedia's reply is empty or not JSON") from None
        if fault := reply.get("error"):
            problem = f"Wikipedia answered {fault['code']}: {show(fault.get('info', ''), 200)}"
            if fault["code"].startswith(_BUSY):
                raise Transient(problem, asked_wait(_lowered(headers)), throttled=fault["code"] in _BUSY[:2])
            raise GateError(problem, "reword the query")
        if reply.keys().isdisjoint(("batchcomplete", "continue", "query")):
            raise _not_the_api()
        return reply


def _plain(query: str) -> str:
    """Quotes, colons, a leading hyphen and the like are operators to the search."""
    return " ".join(re.sub(r"""["“”*?!~:\\]|(?<!\w)-""", " ", query).split())


def _paragraphs(articles: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [page | {"text": line} for page in articles for line in map(str.strip, page["text"].split("\n")) if line]


def _lowered(headers: Any) -> dict[str, str]:
    return {name.lower(): value for name, value in headers.items()}


def _not_the_api() -> Stopped:
    return Stopped("the reply is not one of the MediaWiki API", "check --wikipedia-url; it ends in api.php")
