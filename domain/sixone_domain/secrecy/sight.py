"""What one key may see: the public books, and those secrets that are its own."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from sixone_domain.actions.caller import Caller
from sixone_domain.core.state import Answered, Campaign
from sixone_domain.reports.money_lines import MoneyLine, money_lines
from sixone_domain.reports.narrator import Narrator
from sixone_domain.secrecy.hiding import still_secret
from sixone_domain.secrecy.publishing import SECRET
from sixone_domain.secrecy.veil import Veil, ids_in, terms_of
from sixone_events.economy_commands import GROUP, THE_PARTY
from sixone_events.entry import AnyEvent, Record, game_of
from sixone_events.values import ASKED, WORLD
from sixone_events.waiting_events import PaymentSkipped, Proposal, ProposalClosed, Proposed, Schedule


class Sight:
    """`books` are the whole books. Whatever this gives out may be shown to the caller."""

    def __init__(self, books: Campaign, caller: Caller) -> None:
        self._books, self._caller = books, caller
        self.sees_all = books.public is None or caller.is_gm

    def state(self) -> Campaign:
        books, public = self._books, self._books.public
        if public is None or self.sees_all:
            return books
        if not self._caller.players:
            return public
        own = [account for account in books.hidden if self._holds(account) and books.has_account(account)]
        proposals = {
            each.id: self._proposal(books.proposals[each.id])
            for each in public.proposals.values()
            if each.deed is None and self._is_party_to(books.proposals[each.id])
        }
        answers = {
            player: tuple(map(self._answer, books.answers[player]))
            for player in self._caller.players
            if public.answers.get(player) != books.answers.get(player)
        }
        schedules = {
            each.id: self._schedule(each)
            for each in (books.schedules.values() if len(books.schedules) > len(public.schedules) else ())
            if each.id not in public.schedules and any(map(self._is_among, ids_in(terms_of(each))))
        }
        if not (own or proposals or answers or schedules):
            return public
        seen = replace(
            public.copy(),
            proposals={**public.proposals, **proposals},
            answers={**public.answers, **answers},
            schedules={**public.schedules, **schedules},
        )
        for account in own:
            self._show_account(seen, account)
        return seen

    def lines(self, lines: Iterable[MoneyLine]) -> Iterator[MoneyLine]:
        """Take lines of the whole books, and give each as the caller may see it, if at all."""
        for line in lines:
            if self.sees_all or not (secrets := still_secret(self._books, line.seq, line.about)):
                yield line
            elif seen := self._line(line, secrets):
                yield seen

    def is_secret(self, line: MoneyLine) -> bool:
        """Say of a line that `lines` gave whether others may see less of it."""
        if line.action == SECRET:
            return bool(line.posting.__dict__.get("secret"))
        return bool(still_secret(self._books, line.seq, line.about))

    def confided(self, record: Record, narrator: Narrator) -> list[str]:
        """Return what the caller may know of an entry beyond its public line, in words."""
        if self.sees_all or not record.entry.secret or not (whole := record.unveiled()).about:
            return []
        if still_secret(self._books, record.seq, whole.about):
            own = filter(None, map(self._own_event, whole.entry.events))
            told: Iterable[AnyEvent] = [*own, *(line.posting for line in self.lines(money_lines(whole)))]
        else:
            told = whole.entry.events
        public = record.veiled().entry.events
        return narrator.tell_all(event for event in told if event not in public)

    def _own_event(self, event: AnyEvent) -> AnyEvent | None:
        """Only its payer hears of a skipped payment, which would tell anyone else that a hidden purse is short."""
        match event:
            case Proposed(proposal=proposal) if self._is_party_to(proposal):
                return event.model_copy(update={"proposal": self._proposal(proposal)})
            case ProposalClosed(proposal=proposal) if self._holds(proposal.asker):
                return event.model_copy(update={"proposal": self._proposal(proposal)})
            case PaymentSkipped(payer=str(payer), payee=str(payee)) if self._holds(payer):
                return event.model_copy(update={"payee": self._known_as(payee), "secret": event.secret and ASKED})
        return None

    def _line(self, line: MoneyLine, secrets: list[str]) -> MoneyLine | None:
        posting, aliases = line.posting, self._books.hidden
        sides = posting.source, posting.target
        hidden = {each: aliases[each] for each in secrets if each in aliases}
        if any(map(self._holds, sides)):
            # The other side is known by name, unless it is a fund that only its keepers know of.
            source, target = (
                self._known_as(side, in_debt=bool(posting.debt)) if side in hidden else side for side in sides
            )
            changes: dict[str, Any] = {"source": source, "target": target}
            if posting.__dict__.get("secret"):
                changes["secret"] = ASKED
            if share := posting.__dict__.get("share"):
                changes["share"] = share.model_copy(
                    update={"spare": {side: share.spare[side] for side in (source, target) if side in share.spare}}
                )
            seen = posting.model_copy(update=changes)
        else:
            if posting.__dict__.get("secret", ASKED) not in (*secrets, ASKED):  # That account has been revealed.
                posting = posting.model_copy(update={"secret": ""})
            if (veiled := Veil(hidden).posting(posting, in_game=bool(game_of(posting)))) is None:
                return None
            seen = veiled
        reverses = line.reverses and line.reverses.model_copy(update={"reason": ""})
        return line.model_copy(update={"posting": seen, "action": SECRET, "reverses": reverses, "about": []})

    def _holds(self, account: str) -> bool:
        return self._caller.holds_account(self._books, account)

    def _is_among(self, named: str) -> bool:
        """A payment can name the caller's account, or the party or a group that it is in."""
        books = self._books
        own = [books.players[player] for player in self._caller.players if player in books.players]
        active = [player for player in own if player.status == "active"]
        if named == THE_PARTY:
            return any(not player.npc for player in active)
        if named.startswith(GROUP):
            group = books.groups.get(named.removeprefix(GROUP))
            return group is not None and any(player.id in group.members for player in active)
        return self._holds(named)

    def _known_as(self, account: str, *, in_debt: bool = True) -> str:
        alias = self._books.hidden.get(account, account)
        return account if alias == account or self._holds(account) else alias if in_debt else WORLD

    def _show_account(self, seen: Campaign, account: str) -> None:
        books, alias = self._books, self._books.hidden[account]
        if account in books.funds:
            seen.funds[account] = books.funds[account]
        else:
            seen.players[account] = books.players[account]
        seen.hidden = {other: public_id for other, public_id in seen.hidden.items() if other != account}
        seen.accounts[account] = books.coin(account)
        seen.offers = {**seen.offers, **{id_: each for id_, each in books.offers.items() if each.account == account}}
        own = {" ".join(map(self._known_as, pair.split())): pair for pair in books.debts if account in pair.split()}
        seen.debts = {pair: owed for pair, owed in seen.debts.items() if alias not in pair.split()}
        seen.debts |= {known: books.debts[pair] for known, pair in own.items()}
        seen.dues = {**seen.dues, **{known: books.dues[pair] for known, pair in own.items() if pair in books.dues}}

    def _is_party_to(self, proposal: Proposal) -> bool:
        named = ids_in(proposal.deed.command) if proposal.deed else ()
        return any(map(self._is_among, (proposal.asker, *named)))

    def _proposal(self, proposal: Proposal) -> Proposal:
        deed = proposal.deed and proposal.deed.model_copy(update={"command": self._aliased(proposal.deed.command)})
        return proposal.model_copy(update={"deed": deed})

    def _answer(self, answered: Answered) -> Answered:
        closed = answered.closed
        return Answered(answered.seq, closed.model_copy(update={"proposal": self._proposal(closed.proposal)}))

    def _schedule(self, schedule: Schedule) -> Schedule:
        terms = self._aliased(terms_of(schedule))
        if schedule.interest:
            return schedule.model_copy(update={"interest": schedule.interest.model_copy(update=terms)})
        return schedule.model_copy(update={"payment": terms})

    def _aliased(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        def known(value: Any) -> Any:
            return (
                [*map(known, value)] if isinstance(value, list) else self._known_as(value) if value in named else value
            )

        named = set(ids_in(fields))
        return {name: known(value) for name, value in fields.items()}
