"""Routes of `/api` from plain functions. One signature gives the decoding and the OpenAPI description.

A handler takes a `Call` first. Its other parameters are read by name: `body` (decoded from JSON),
`query` (a Struct), `bearer` (who is asking, at which table), and the path's own. It returns what
is sent as JSON, or a Response of one of the types that `gives` lists.
"""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, get_type_hints

import msgspec
from starlette.responses import Response

from hantei.errors import HanteiError
from hantei.service import quotas
from hantei.service.access import Bearer
from hantei.service.errors import BadRequest
from hantei.web import replies
from hantei.web.call import Call as Call
from hantei.words import Words

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Any]])


@dataclass(frozen=True)
class Endpoint:
    method: str
    path: str
    handler: Callable[..., Awaitable[Any]]
    gives: tuple[str, ...] = ()
    takes_key: bool = False
    """Whether the bearer token is the server's key for creating tables."""
    repeatable: bool = False
    """Whether it honours an Idempotency-Key."""
    streams_body: bool = False
    """Whether the handler reads a file from the request by itself."""

    @cached_property
    def types(self) -> dict[str, Any]:
        return get_type_hints(self.handler, include_extras=True)

    @cached_property
    def path_names(self) -> list[str]:
        return re.findall(r"\{(\w+)\}", self.path)

    async def answer(self, call: Call) -> Response:
        try:
            call.count(quotas.REQUESTS)
            result = await self.handler(call, **await self._arguments(call))
        except HanteiError as error:
            return replies.refusal(call.request, error)
        return result if isinstance(result, Response) else replies.json(result)

    async def _arguments(self, call: Call) -> dict[str, Any]:
        request, types = call.request, self.types
        arguments: dict[str, Any] = {}
        if "bearer" in types:
            key = request.headers.get("idempotency-key")
            arguments["bearer"] = Bearer(request.path_params["id"], call.token, key)
        try:
            for name in types.keys() & request.path_params:
                arguments[name] = msgspec.convert(request.path_params[name], types[name], strict=False)
            if "query" in types:
                arguments["query"] = msgspec.convert(dict(request.query_params), types["query"], strict=False)
            if "body" in types:
                arguments["body"] = msgspec.json.decode(await request.body(), type=types["body"])
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            cause = str(error)[:200]
            raise BadRequest(
                Words(f"The request is not valid: {cause}", f"リクエストの形式が正しくありません: {cause}")
            ) from None
        return arguments


class Api(list[Endpoint]):
    """A module's endpoints: `@api.route("POST", "/api/…")` adds one."""

    def route(self, method: str, path: str, **options: Any) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.append(Endpoint(method, path, handler, **options))
            return handler

        return add
