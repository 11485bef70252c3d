"""The one map from failures to exit codes. Each is told in a line on stderr."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import typer

from sixone_domain.core.refusal import Refusal
from sixone_events.entry import Corruption
from sixone_functions.client import LedgerError
from sixone_functions.local.cli import terminal
from sixone_functions.stores.protocol import StoreFailed

if TYPE_CHECKING:
    from sixone_functions.api.app import RequestLog

CHECK_FAILED = 1
BAD_INPUT = 2
REFUSED = 3
NOT_ALLOWED = 4
UNAVAILABLE = 5
INTERRUPTED = 130
PIPE_CLOSED = 141

_EXITS = {
    "corrupt_log": CHECK_FAILED,
    **dict.fromkeys(("malformed", "not_found", "ambiguous_name", "too_large", "bad_file"), BAD_INPUT),
    **dict.fromkeys(("unauthorized", "forbidden"), NOT_ALLOWED),
    **dict.fromkeys(("unreachable", "bad_answer", "unavailable", "too_fast", "store_failed", "internal"), UNAVAILABLE),
}


def explain(error: Exception, *, for_program: bool = False) -> tuple[str, str]:
    """Return the code and the words. An error that is a fault of this program is raised again."""
    if isinstance(error, Refusal | LedgerError) and error.plain and not for_program:
        return error.code, error.plain
    if isinstance(error, Refusal):
        return error.code, error.detail
    if isinstance(error, OSError) and not isinstance(error, BrokenPipeError):
        return "bad_file", (f"{error.filename}: " if error.filename else "") + f"{error.strerror or error}."

    match error:
        case LedgerError(code="unreachable" | "unavailable" | "internal", idempotency_key=str()):
            cause = error.detail.partition(" Send the request again")[0]  # A repeated command has a new key.
            return error.code, f"{cause} Look at `sixone log` before you repeat this, in case it was recorded."
        case LedgerError():
            return error.code, error.detail
        case StoreFailed():
            return "store_failed", str(error)
        case Corruption():
            return "corrupt_log", str(error)
    raise error


@contextmanager
def reported(*, as_json: bool = False) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it once more, at exit
        raise typer.Exit(PIPE_CLOSED) from None
    except (KeyboardInterrupt, EOFError):
        terminal.warn("")
        raise typer.Exit(INTERRUPTED) from None
    except Exception as error:
        code, detail = explain(error, for_program=as_json)
        terminal.warn(json.dumps({"code": code, "detail": detail}) if as_json else f"sixone: {detail}")
        raise typer.Exit(_EXITS.get(code, REFUSED)) from None


def log_fault(request: "RequestLog") -> None:
    if request.fault:
        first, *trace = request.fault.splitlines()
        with suppress(OSError):  # a closed log must not cost the caller their answer
            for line in f"{request.status} {request.method} {request.route}: {first}", *trace:
                terminal.warn(line)
