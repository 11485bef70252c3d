"""Reading and writing by path, with paging, following and exports. The typed methods are built on these."""

import re
import uuid
from collections.abc import Callable, Iterable, Mapping
from typing import Any
from urllib.parse import quote

import httpx

from sixone_functions.client.connection import Connection, LedgerError, answer_in
from sixone_functions.client.plans import Item, Plan, Stream, call, streamed, then
from sixone_functions.client_types import Entry, Json

PAGE = 1000
HOLD = 25  # A poll asks to be held for so many seconds, since proxies often give up after 30.

Query = str | int | None
Key = str | int | None  # Discord's libraries give a message's id as a number.


class Paths:
    campaign: str | None
    _connection: Connection

    @call
    def get(self, /, path: str, **query: Query) -> Plan[Json]:
        """Any read, such as `get("/players/ana/luck")`."""
        return self._get(self._url(path, query))

    @call
    def text(self, /, path: str, **query: Query) -> Plan[str]:
        """A read that is not JSON, such as `text("/disputes/d1", format="markdown")`."""
        return then(self._connection.send("GET", self._url(path, query)), lambda response: response.text)

    @call
    def post(self, path: str, body: Mapping[str, Any] | None = None, *, idempotency_key: Key = None) -> Plan[Json]:
        """Any write. Fields that are None are left out. Pass a key of your own to stay safe across restarts too."""
        return self._post(self._url(path), given(body or {}), idempotency_key)

    @streamed
    def pages(self, /, path: str, **query: Query) -> Stream[Json]:
        """Every page of a list, all as of one entry."""
        return self._pages(self._url(path, {"limit": PAGE} | query))

    @streamed
    def rows(self, /, path: str, field: str | None = None, **query: Query) -> Stream[Json]:
        """Every row of a list. `field` names the list, if the answer has several and the path's last part does not."""
        return self._rows(self._url(path, {"limit": PAGE} | query), field)

    @streamed
    def follow(self, after: int = 0, *, types: str | Iterable[str] = (), interval: float = 1) -> Stream[Entry]:
        """The entries after `after`, and then each new one, without end. It waits out an outage of any length.

        `types` keeps only the entries with such an event. A laptop holds each poll, and AWS is asked every `interval`.
        """
        wanted = types if isinstance(types, str) else ",".join(types)
        tag, has_answered = None, False
        while True:
            url, asked = self._url("/log", {"after": after, "limit": PAGE, "types": wanted or None}), (after, tag)
            headers = {"Prefer": f"wait={HOLD}"} | ({"If-None-Match": tag} if tag else {})
            response, page = yield from self._connection.insist(url, headers, is_a_ledger=has_answered)
            has_answered = True
            if page:
                for entry in page["entries"]:
                    yield Item(entry)
                cursor = page["next"]
                while cursor:
                    _, more = yield from self._connection.insist(url.copy_set_param("cursor", cursor), {})
                    for entry in more["entries"]:
                        yield Item(entry)
                    cursor = more["next"]
                # A tag is of use only for the same request, so it is dropped whenever `after` moves.
                tag = None if page["seq"] > after else response.headers.get("etag")
                after = max(after, page["seq"])
            # Behind a proxy that loses tags, a laptop would give the same page at once, again and again.
            if "preference-applied" not in response.headers or (page and asked == (after, tag)):
                yield interval

    @streamed
    def export(self, format: str) -> Stream[bytes]:
        """The parts of an export. Joined, they are the file."""
        url = self._url("/export", {"format": format})
        yield from self._parts((yield from self._connection.send("GET", url)))

    def _download(self, format: str) -> Plan[tuple[str, Stream[bytes]]]:
        first = yield from self._connection.send("GET", self._url("/export", {"format": format}))
        if not (named := re.search(r'filename="(\w[\w.-]*)"', first.headers.get("Content-Disposition", ""))):
            raise LedgerError("bad_answer", "The export came without a plain file name.")
        return named[1], self._parts(first)

    def _parts(self, response: httpx.Response) -> Stream[bytes]:
        yield Item(response.content)
        while "next" in response.links:
            last = response.url
            link = last.join(response.links["next"]["url"])
            if (link.scheme, link.host, link.port) != (last.scheme, last.host, last.port):
                detail = f"The export goes on at another origin, {link.host}. It is not followed."
                raise LedgerError("bad_answer", detail)
            # The ledger cannot know the base path that a proxy serves it under, so only the link's query counts.
            response = yield from self._connection.send("GET", last.copy_with(query=link.query))
            yield Item(response.content)

    def _url(self, path: str, query: Mapping[str, Query] | None = None) -> httpx.URL:
        if not self.campaign:
            raise LedgerError("malformed", "This needs a campaign. Give the client one.")
        return self._root_url(f"/v1/campaigns/{part(self.campaign)}{path}", query)

    def _root_url(self, path: str, query: Mapping[str, Query] | None = None) -> httpx.URL:
        try:
            url = httpx.URL(f"{self._connection.root}{path[1:]}")
            return url.copy_merge_params(asked) if (asked := given(query or {})) else url
        except (httpx.InvalidURL, UnicodeError):
            raise LedgerError("malformed", "An id or a query holds characters that no address can.") from None

    def _get(self, url: httpx.URL, field: str | None = None) -> Plan[Any]:
        answer = answer_in((yield from self._connection.send("GET", url)))
        return answer[field] if field else answer

    def _pages(self, url: httpx.URL, items_of: Callable[[Json], Iterable[Any]] = lambda page: [page]) -> Stream[Any]:
        while True:
            page = yield from self._get(url)
            for item in items_of(page):
                yield Item(item)
            if not page.get("next"):
                return
            url = url.copy_set_param("cursor", page["next"])

    def _rows(self, url: httpx.URL, field: str | None) -> Stream[Any]:
        return self._pages(url, lambda page: page[field or _list_in(page, url)])

    def _joined(self, url: httpx.URL, field: str) -> Plan[Any]:
        """Return the first page, with the rows of all the others added to its `field`."""
        whole = yield from self._get(url)
        while whole["next"]:
            page = yield from self._get(url.copy_set_param("cursor", whole["next"]))
            whole[field] += page[field]
            whole["next"] = page["next"]
        return whole

    def _list(self, url: httpx.URL, field: str) -> Plan[Any]:
        return then(self._joined(url, field), lambda whole: whole[field])

    def _post(self, url: httpx.URL, body: Json, idempotency_key: Key = None) -> Plan[Any]:
        # A header cannot begin or end with a space.
        key = uuid.uuid4().hex if idempotency_key is None else str(idempotency_key).strip()
        if not key:
            raise LedgerError("malformed", "The idempotency key is empty. Give one that names this write, or None.")
        try:
            return answer_in((yield from self._connection.send("POST", url, {"Idempotency-Key": key}, body)))
        except LedgerError as error:
            error.idempotency_key = key
            raise

    def _found(self, url: httpx.URL, body: Json, idempotency_key: Key) -> Plan[Any]:
        """Create a campaign, and work in it from then on."""
        made = yield from self._post(url, body, idempotency_key)
        self.campaign = made["campaign"]["id"]
        return made


def given(fields: Mapping[str, Any]) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def part(id_: str | int) -> str:
    """An id as one part of a path. A gateway decodes an escaped slash, which would lead to another route."""
    if not (text := str(id_)) or "/" in text:
        raise LedgerError("not_found", f"Nothing has the id {text!r}.")
    return quote(text, safe="", errors="replace").replace(".", "%2E")


def _list_in(page: Json, url: httpx.URL) -> str:
    lists = [name for name, value in page.items() if isinstance(value, list)]
    if (named := url.path.rpartition("/")[2]) in lists:
        return named
    if len(lists) != 1:
        raise LedgerError("malformed", f"Name a list as `field`. This answer has: {', '.join(lists) or 'none'}.")
    return lists[0]
