"""The cast: adding, importing, changing and linking characters."""

from collections import defaultdict
from collections.abc import Container, Sequence

from sixone_domain.books.funds import open_fund
from sixone_domain.books.ids import free_id, spelling_key
from sixone_domain.core.draft import Draft
from sixone_domain.core.limits import MAX_DEPARTURES, require_within
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.games import play
from sixone_events.campaign_events import FundChanged, PlayerAdded, PlayerChanged, PlayerLinked
from sixone_events.commands import MAX_OUTSIDE_IDS, AddPlayer, ChangePlayer, ImportPlayers, Leave, LinkPlayer
from sixone_events.economy_commands import OpenFund
from sixone_events.money_events import OpeningPurse, Transferred
from sixone_events.values import SHEET_FIELDS, WORLD, Fund, Player, Sheet, SheetPatch


def add_player(
    draft: Draft, command: AddPlayer, *, imported: bool = False, asked_for: Container[str | None] = ()
) -> None:
    """An id that is made from the name avoids those `asked_for` by the rest of an import."""
    player = Player(
        id=free_id(command.id, command.name, "player", draft.state.is_taken, asked_for),
        name=command.name,
        npc=bool(command.npc),
        status="active",
        sheet=(command.sheet or SheetPatch()).over(Sheet()),
        corrected=[name for name in SHEET_FIELDS if name in (command.corrected or ())],
        imported_as=command.name if imported else None,
        hidden=bool(command.npc) and draft.version >= 2 if command.hidden is None else command.hidden,
    )
    draft.emit(PlayerAdded(player=player))
    if command.purse:
        draft.emit(OpeningPurse(source=WORLD, target=player.id, amount=command.purse))
    _link(draft, player.id, command.outside_ids)


def import_players(draft: Draft, command: ImportPlayers) -> None:
    ids = [character.id for character in command.characters if character.id]
    if len(set(ids)) < len(ids):
        raise Refusal("malformed", "characters: two have the same id. Import each character once.")
    players = iter(_match_characters(draft.state, [each for each in command.characters if not each.fund]))
    funds = list(draft.state.funds.values())
    for character in command.characters:
        known = _match_fund(funds, character) if character.fund else next(players)
        if isinstance(known, Player):
            _update_player(draft, known, character)
        elif known:
            draft.emit(FundChanged(before=known, after=known))
        elif character.fund:
            fund_id = free_id(character.id, character.name, "fund", draft.state.is_taken, ids)
            open_fund(draft, OpenFund(id=fund_id, name=character.name, purse=character.purse, hidden=character.hidden))
        else:
            add_player(draft, character, imported=True, asked_for=ids)
        if known and character.purse_was is not None:
            _book_difference(draft, known, character.purse_was, character.purse)


def _update_player(draft: Draft, known: Player, character: AddPlayer) -> None:
    after = known.model_copy(update={"sheet": reimported(known, character), "imported_as": character.name})
    draft.emit(PlayerChanged(before=known, after=after))
    _link(draft, known.id, character.outside_ids)
    before = draft.state.outside_ids.get(known.id, {})
    if draft.outside_ids.get(known.id, before) != before:
        draft.outside_ids_before[known.id] = before


def _book_difference(draft: Draft, account: Player | Fund, was: int, wanted: int) -> None:
    """The GM agreed to one difference, so a payment since the preview must not be wiped out with it."""
    if draft.state.coin(account.id) != was:
        raise Refusal("moved_on", f"The purse of {account.name} has changed since the preview. Import the file again.")
    if wanted != was:
        source, target = (WORLD, account.id) if wanted > was else (account.id, WORLD)
        draft.emit(Transferred(source=source, target=target, amount=abs(wanted - was), memo="to match their sheet"))


def _match_fund(funds: Sequence[Fund], wanted: AddPlayer) -> Fund | None:
    if wanted.id:
        return next((fund for fund in funds if fund.id == wanted.id), None)
    named = [fund for fund in funds if spelling_key(fund.name) == spelling_key(wanted.name)]
    if len(named) > 1:
        raise Refusal("ambiguous_name", f"Several funds are called {wanted.name!r}. Give the id of one.")
    return named[0] if named else None


def reimported(known: Player, character: AddPlayer) -> Sheet:
    """Return the sheet after an import, which leaves the GM's corrections alone."""
    kept = set(known.corrected)
    if "perception" in kept and known.sheet.passive_perception == 10 + known.sheet.perception:
        kept.add("passive_perception")  # it followed the correction
    sheet = (character.sheet or SheetPatch()).model_copy(update=dict.fromkeys(kept)).over(known.sheet)
    return sheet.model_copy(update={name: getattr(known.sheet, name) for name in kept})


def _match_characters(state: Campaign, characters: Sequence[AddPlayer]) -> list[Player | None]:
    """Return the player that each imported character updates: by id, or else by name. Namesakes pair up in order."""
    ids = [character.id for character in characters if character.id]
    matches = [state.players.get(character.id or "") for character in characters]
    rows: dict[str, list[int]] = defaultdict(list)
    for row, character in enumerate(characters):
        if not character.id:
            rows[spelling_key(character.name)].append(row)
    namesakes: dict[str, list[Player]] = defaultdict(list)
    for player in state.players.values():
        imported_as = spelling_key(player.imported_as or player.name)
        if player.id not in ids:
            namesakes[imported_as if imported_as in rows else spelling_key(player.name)].append(player)
    for name, wanted in rows.items():
        known = [player for player in namesakes[name] if player.status == "active"] or namesakes[name]
        if known and len(known) != len(wanted):
            raise Refusal(
                "ambiguous_name",
                f"The import has {len(wanted)} called {characters[wanted[0]].name!r}, and the campaign has "
                f"{', '.join(player.id for player in known)}. Rename them apart, or give each an id.",
            )
        for row, player in zip(wanted, known, strict=False):
            matches[row] = player
    return matches


def change_player(draft: Draft, player_id: str, command: ChangePlayer) -> None:
    before, patch = draft.state.player(player_id), command.sheet or SheetPatch()
    corrected = {*before.corrected, *patch.model_dump(exclude_none=True)} - set(command.release or [])
    changes = command.model_dump(include={"name", "npc", "status"}, exclude_none=True)
    changes |= {"sheet": patch.over(before.sheet), "corrected": [name for name in SHEET_FIELDS if name in corrected]}
    after = before.model_copy(update=changes)
    draft.emit(PlayerChanged(before=before, after=after))
    if after.status != "active":
        games = [game for game in draft.state.games.values() if play.may_leave(game, player_id)]
        require_within(len(games), MAX_DEPARTURES, "games left at once", "Have the player leave some first.")
        for game in sorted(games, key=lambda game: game.number):
            play.leave(draft, game, Leave(player=player_id))


def link_player(draft: Draft, player_id: str, command: LinkPlayer) -> None:
    draft.emit(PlayerLinked(player=draft.state.player(player_id).id))
    _link(draft, player_id, command.outside_ids)


def _link(draft: Draft, player_id: str, changes: dict[str, str | None] | None) -> None:
    if changes:
        merged = {**draft.state.outside_ids.get(player_id, {}), **changes}
        draft.outside_ids[player_id] = {system: known for system, known in merged.items() if known is not None}
        require_within(len(draft.outside_ids[player_id]), MAX_OUTSIDE_IDS, "outside ids for a player", "Remove one.")
