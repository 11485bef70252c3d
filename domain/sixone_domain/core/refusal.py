"""A command that is not accepted. It writes nothing."""

from typing import Literal

Code = Literal[
    "unauthorized",
    "forbidden",
    "not_found",
    "precondition_failed",
    "too_large",
    "malformed",
    "idempotency_mismatch",
    "already_exists",
    "already_paid",
    "ambiguous_name",
    "insufficient_funds",
    "overpayment",
    "wrong_total",
    "out_of_stock",
    "table_busy",
    "moved_on",
    "wrong_phase",
    "already_bought_in",
    "not_in_game",
    "too_few_players",
    "not_your_turn",
    "illegal_dice",
    "illegal_turn",
    "cannot_undo",
    "cannot_void",
    "cannot_reverse",
    "archived",
    "limit_reached",
]


class Refusal(Exception):
    """`plain` says it for people, where `detail` names a field as programs know it."""

    def __init__(self, code: Code, detail: str, plain: str | None = None) -> None:
        super().__init__(detail)
        self.code, self.detail, self.plain = code, detail, plain
