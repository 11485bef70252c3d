"""The client's logic is written once, as plans: generators that yield what they need, and do no I/O themselves.

`Client` and `AsyncClient` each carry a plan out in their own way.
"""

from collections.abc import AsyncIterator, Callable, Coroutine, Generator, Iterator
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, cast, overload

import httpx

P = ParamSpec("P")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Item(Generic[T]):
    value: T


# A request is answered with its response, or with the error that took its place. A number is a pause in seconds.
Plan = Generator[httpx.Request | float, Any, T]
Stream = Generator[httpx.Request | float | Item[T], Any, None]

_Blocking = AbstractContextManager[Any]
_Awaiting = AbstractAsyncContextManager[Any]


class _Call(Protocol[P, T_co]):
    @overload
    def __get__(self, client: _Blocking, owner: type) -> Callable[P, T_co]: ...
    @overload
    def __get__(self, client: _Awaiting, owner: type) -> Callable[P, Coroutine[Any, Any, T_co]]: ...


class _Streamed(Protocol[P, T_co]):
    @overload
    def __get__(self, client: _Blocking, owner: type) -> Callable[P, Iterator[T_co]]: ...
    @overload
    def __get__(self, client: _Awaiting, owner: type) -> Callable[P, AsyncIterator[T_co]]: ...


def call(plan: Callable[Concatenate[Any, P], Plan[T]]) -> _Call[P, T]:
    """Make a method that returns the plan's result, which an `AsyncClient`'s caller awaits."""
    return cast(_Call[P, T], wraps(plan)(lambda self, *given, **named: self._run(plan(self, *given, **named))))


def streamed(plan: Callable[Concatenate[Any, P], Stream[T]]) -> _Streamed[P, T]:
    """Make a method that iterates over the plan's items, with `async for` on an `AsyncClient`."""
    return cast(_Streamed[P, T], wraps(plan)(lambda self, *given, **named: self._stream(plan(self, *given, **named))))


def only_item(plan: Plan[T]) -> Stream[T]:
    yield Item((yield from plan))


def then(plan: Plan[Any], finish: Callable[[Any], T]) -> Plan[T]:
    return finish((yield from plan))


def resume(plan: Stream[T], outcome: object) -> httpx.Request | float | Item[T] | None:
    """Give the plan the outcome of its last step, and return its next, or None at its end."""
    try:
        return plan.send(outcome)
    except StopIteration:
        return None
