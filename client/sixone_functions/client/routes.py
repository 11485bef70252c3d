"""A method for each route of the API.

`make schemas` writes this file. Do not edit it.
"""
# fmt: off
# ruff: noqa: E501

from collections.abc import Mapping, Sequence
from typing import Literal

from sixone_functions import client_types as types
from sixone_functions.client.paths import PAGE, Key, Paths, given, part
from sixone_functions.client.plans import Plan, Stream, call, streamed


class Routes(Paths):
    @call
    def change_campaign(
        self, *, name: str | None = None, archived: bool | None = None, idempotency_key: Key = None,
    ) -> Plan[types.CampaignWritten]:
        """Rename the campaign, archive it, or bring it back. It needs a GM's key."""
        return self._post(self._url(""), given({"name": name, "archived": archived}), idempotency_key)

    @call
    def overview(self) -> Plan[types.Overview]:
        """Get the campaign, its unfinished games and who the key is. It takes any of the campaign's keys."""
        return self._get(self._url(""))

    @call
    def change_house_rules(
        self, *, sacrifice: bool | None = None, first_out: Literal["game", "last_deal"] | None = None,
        loaded_chance: int | None = None, players_enter_dice: bool | None = None, fair_dice: bool | None = None,
        unseal_at_end: bool | None = None, idempotency_key: Key = None,
    ) -> Plan[types.CampaignWritten]:
        """Change the house rules for games that open from now on. It needs a GM's key."""
        return self._post(
            self._url("/house-rules"),
            given({"sacrifice": sacrifice, "first_out": first_out, "loaded_chance": loaded_chance, "players_enter_dice": players_enter_dice, "fair_dice": fair_dice, "unseal_at_end": unseal_at_end}),
            idempotency_key,
        )

    @call
    def health(self) -> Plan[types.Health]:
        """Tell whether the handler runs. It does not touch the store. It needs no key."""
        return self._get(self._root_url("/health"))

    @call
    def create_campaign(
        self, name: str, *, id: str | None = None, currency: Literal["credits", "gold"] | None = None,
        coins: list[types.CoinInput] | None = None, house_rules: types.HouseRulesPatch | None = None,
        idempotency_key: Key = None,
    ) -> Plan[types.NewCampaign]:
        """Create a campaign, with its first GM key. It needs the admin key, or the key of one of the GM's own devices."""
        return self._found(
            self._root_url("/v1/campaigns"),
            {"name": name} | given({"id": id, "currency": currency, "coins": coins, "house_rules": house_rules}),
            idempotency_key,
        )

    @call
    def campaigns(self, *, archived: bool | None = None) -> Plan[list[types.CampaignName]]:
        """List the campaigns, in order of ids. A page may be shorter than `limit`. It needs the admin key, or the key of one of the GM's own devices."""
        return self._list(self._root_url("/v1/campaigns", {"archived": archived, "limit": PAGE}), "campaigns")

    @call
    def transfer(
        self, source: str, target: str, amount: int, *, memo: str | None = None, date: str | None = None,
        category: str | None = None, secret: bool | None = None, ref: str | None = None,
        expect: dict[str, int] | None = None, idempotency_key: Key = None,
    ) -> Plan[types.Written]:
        """Pay a player, a fund or the world. Only a GM, or a bot with `rewards`, pays from the world. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url("/transfers"),
            {"from": source, "to": target, "amount": amount} | given({"memo": memo, "date": date, "category": category, "secret": secret, "ref": ref, "expect": expect}),
            idempotency_key,
        )

    @call
    def pay_many(
        self, source: Sequence[str | Literal["the party"]], target: Sequence[str | Literal["the party"]], *,
        memo: str | None = None, date: str | None = None, category: str | None = None, secret: bool | None = None,
        split: int | None = None, each: int | None = None, spare: str | None = None, on_credit: bool | None = None,
        ref: str | None = None, expect: dict[str, int] | None = None, idempotency_key: Key = None,
    ) -> Plan[types.Written]:
        """Pay or charge many accounts in one entry: a total to split, or a sum for each. The key acts for every payer. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url("/payments"),
            {"from": source, "to": target} | given({"memo": memo, "date": date, "category": category, "secret": secret, "split": split, "each": each, "spare": spare, "on_credit": on_credit, "ref": ref, "expect": expect}),
            idempotency_key,
        )

    @call
    def lend(
        self, lender: str, borrower: str, amount: int, *, memo: str | None = None, date: str | None = None,
        due_in: int | None = None, percent: int | None = None, every: int | None = None, idempotency_key: Key = None,
    ) -> Plan[types.Written]:
        """Lend coin, which the borrower then owes. The key acts for the lender, and with interest for both. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url("/loans"),
            {"lender": lender, "borrower": borrower, "amount": amount} | given({"memo": memo, "date": date, "due_in": due_in, "percent": percent, "every": every}),
            idempotency_key,
        )

    @call
    def repay(
        self, debtor: str, creditor: str, amount: int | None = None, *, memo: str | None = None,
        date: str | None = None, idempotency_key: Key = None,
    ) -> Plan[types.Written]:
        """Repay a debt, in part or in full. The key acts for the debtor. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url("/repayments"),
            {"debtor": debtor, "creditor": creditor} | given({"memo": memo, "date": date, "amount": amount}),
            idempotency_key,
        )

    @call
    def record_debt(
        self, debtor: str, creditor: str, amount: int, *, memo: str | None = None, date: str | None = None,
        idempotency_key: Key = None,
    ) -> Plan[types.Written]:
        """Record a debt and move no coin, as for a tab at the inn. The key acts for the debtor. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url("/debts"),
            {"debtor": debtor, "creditor": creditor, "amount": amount} | given({"memo": memo, "date": date}),
            idempotency_key,
        )

    @call
    def debts(self, at: int | None = None) -> Plan[list[types.Debt]]:
        """List the debts, each with its origin. It takes any of the campaign's keys."""
        return self._list(self._url("/debts", {"at": at, "limit": PAGE}), "debts")

    @call
    def forgive(
        self, debtor: str, creditor: str, amount: int | None = None, *, idempotency_key: Key = None,
    ) -> Plan[types.Written]:
        """Forgive a debt, in part or in full. The key acts for the creditor. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url("/debts/forgive"), {"debtor": debtor, "creditor": creditor} | given({"amount": amount}),
            idempotency_key,
        )

    @call
    def pass_debt(
        self, debtor: str, creditor: str, amount: int | None = None, *, new_creditor: str | None = None,
        new_debtor: str | None = None, idempotency_key: Key = None,
    ) -> Plan[types.Written]:
        """Pass a debt to another creditor, or to another debtor. It needs a GM's key."""
        return self._post(
            self._url("/debts/pass"),
            {"debtor": debtor, "creditor": creditor} | given({"new_creditor": new_creditor, "new_debtor": new_debtor, "amount": amount}),
            idempotency_key,
        )

    @call
    def settle(self, chains: list[types.ChainInput], *, idempotency_key: Key = None) -> Plan[types.Written]:
        """Make payments from the settle-up plan. It needs a GM's key."""
        return self._post(self._url("/settlements"), {"chains": chains}, idempotency_key)

    @call
    def plan_settlements(self) -> Plan[list[types.Payment]]:
        """Suggest few payments that clear every debt. Nothing is applied. It takes any of the campaign's keys."""
        return self._list(self._url("/settlements", {"limit": PAGE}), "payments")

    @call
    def give_pool(
        self, *, table: str | None = None, church: str | None = None, idempotency_key: Key = None,
    ) -> Plan[types.Written]:
        """Give an abandoned pool to a church. It needs a GM's key."""
        return self._post(self._url("/donations"), given({"table": table, "church": church}), idempotency_key)

    @call
    def donations(self, at: int | None = None) -> Plan[types.Donations]:
        """List the donations, oldest first, with the total of each church. It takes any of the campaign's keys."""
        return self._joined(self._url("/donations", {"at": at, "limit": PAGE}), "donations")

    @call
    def preview_payment(
        self, source: Sequence[str | Literal["the party"]], target: Sequence[str | Literal["the party"]], *,
        memo: str | None = None, date: str | None = None, category: str | None = None, secret: bool | None = None,
        split: int | None = None, each: int | None = None, spare: str | None = None, on_credit: bool | None = None,
        ref: str | None = None, expect: dict[str, int] | None = None,
    ) -> Plan[types.Preview]:
        """Show what a payment would do. Its `ref` is not looked up. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url("/payments/preview"),
            {"from": source, "to": target} | given({"memo": memo, "date": date, "category": category, "secret": secret, "split": split, "each": each, "spare": spare, "on_credit": on_credit, "ref": ref, "expect": expect}),
        )

    @call
    def repeat_payment(
        self, seq: int, *, date: str | None = None, again: bool | None = None, idempotency_key: Key = None,
    ) -> Plan[types.Written]:
        """Make a past payment again, without the dead and the retired. `the party` is whoever is in it now. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url(f"/entries/{part(seq)}/repeat"), given({"date": date, "again": again}), idempotency_key,
        )

    @call
    def preview_repeat(self, seq: int, *, date: str | None = None) -> Plan[types.RepeatPreview]:
        """Show what making a past payment again would do. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._get(self._url(f"/entries/{part(seq)}/repeat", {"date": date}))

    @call
    def balances(self, at: int | None = None) -> Plan[list[types.Balance]]:
        """List each player's purse, what they owe and what they are owed. It takes any of the campaign's keys."""
        return self._list(self._url("/balances", {"at": at, "limit": PAGE}), "balances")

    @call
    def pools(self, at: int | None = None) -> Plan[list[types.Pool]]:
        """List the pools that hold coin. It takes any of the campaign's keys."""
        return self._list(self._url("/pools", {"at": at, "limit": PAGE}), "pools")

    @call
    def rollovers(self, at: int | None = None) -> Plan[list[types.Rollover]]:
        """List every rollover, oldest first. It takes any of the campaign's keys."""
        return self._list(self._url("/rollovers", {"at": at, "limit": PAGE}), "rollovers")

    @call
    def open_game(
        self, kind: Literal["leviathan", "sw5e", "pot"], buy_in: int, *, table: str | None = None,
        church: str | None = None, onlookers: list[str] | None = None, house_rules: types.HouseRulesPatch | None = None,
        players: Sequence[str | types.BuyIn] | None = None, start: bool | None = None, name: str | None = None,
        idempotency_key: Key = None,
    ) -> Plan[types.GameWritten]:
        """Open a game. With `players` and `start`, also buy them in and start it, in one entry. It needs a GM's key, or a bot's with the grant `tables`."""
        return self._post(
            self._url("/games"),
            {"kind": kind, "buy_in": buy_in} | given({"table": table, "church": church, "onlookers": onlookers, "house_rules": house_rules, "players": players, "start": start, "name": name}),
            idempotency_key,
        )

    @call
    def games(self, at: int | None = None) -> Plan[list[types.GameSummary]]:
        """List the games, newest first. It takes any of the campaign's keys."""
        return self._list(self._url("/games", {"at": at, "limit": PAGE}), "games")

    @call
    def roll(
        self, game: str, player: str, *, dice: types.PairInput | types.FacesInput | None = None,
        cheat: types.NudgeInput | types.LoadedDiceInput | types.RerollInput | None = None, stage: str | None = None,
        salt: str | None = None, idempotency_key: Key = None,
    ) -> Plan[types.GameWritten]:
        """Roll, honestly or not. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url(f"/games/{part(game)}/rolls"),
            {"player": player} | given({"dice": dice, "cheat": cheat, "stage": stage, "salt": salt}), idempotency_key,
        )

    @call
    def game(self, game: str) -> Plan[types.Game]:
        """Get a game's position, and what this key may do in it now. It takes any of the campaign's keys."""
        return self._get(self._url(f"/games/{part(game)}"), "game")

    @call
    def buy_in(
        self, game: str, player: str, *, stage: str | None = None, lender: str | None = None,
        ability: Literal["int", "wis", "cha"] | None = None, idempotency_key: Key = None,
    ) -> Plan[types.GameWritten]:
        """Buy a player into the deal. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url(f"/games/{part(game)}/buy-ins"),
            {"player": player} | given({"stage": stage, "lender": lender, "ability": ability}), idempotency_key,
        )

    @call
    def start(
        self, game: str, *, stage: str | None = None, paid: list[str] | None = None, idempotency_key: Key = None,
    ) -> Plan[types.GameWritten]:
        """Close the buy-ins, and start the deal. It needs a GM's key, or a bot's with the grant `tables`."""
        return self._post(
            self._url(f"/games/{part(game)}/start"), given({"stage": stage, "paid": paid}), idempotency_key,
        )

    @call
    def auto_roll(
        self, game: str, *, stage: str | None = None, who: Literal["everyone", "npcs"] | None = None,
        idempotency_key: Key = None,
    ) -> Plan[types.GameWritten]:
        """Have the ledger roll for everyone who has yet to roll in this round, or for the NPCs only. It needs a GM's key, or a bot's with the grant `tables`."""
        return self._post(
            self._url(f"/games/{part(game)}/auto-rolls"), given({"stage": stage, "who": who}), idempotency_key,
        )

    @call
    def leave_game(
        self, game: str, player: str, *, stage: str | None = None, idempotency_key: Key = None,
    ) -> Plan[types.GameWritten]:
        """Have a player leave a game, and forfeit their stakes. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url(f"/games/{part(game)}/departures"), {"player": player} | given({"stage": stage}), idempotency_key,
        )

    @call
    def bet(
        self, game: str, player: str, amount: int, *, stage: str | None = None, put_in: int | None = None,
        idempotency_key: Key = None,
    ) -> Plan[types.GameWritten]:
        """Add coin to a pot that has started: a bet, a call or a raise. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url(f"/games/{part(game)}/bets"),
            {"player": player, "amount": amount} | given({"stage": stage, "put_in": put_in}), idempotency_key,
        )

    @call
    def fold(
        self, game: str, player: str, *, stage: str | None = None, idempotency_key: Key = None,
    ) -> Plan[types.GameWritten]:
        """Give up this pot. The last player in takes it. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url(f"/games/{part(game)}/folds"), {"player": player} | given({"stage": stage}), idempotency_key,
        )

    @call
    def name_winners(
        self, game: str, winners: list[str] | None = None, *, stage: str | None = None,
        shares: dict[str, int] | None = None, idempotency_key: Key = None,
    ) -> Plan[types.GameWritten]:
        """End a game for a pot. The winners share it equally, or each gets the share that is given. It needs a GM's key, or a bot's with the grant `tables`."""
        return self._post(
            self._url(f"/games/{part(game)}/result"), given({"stage": stage, "winners": winners, "shares": shares}),
            idempotency_key,
        )

    @call
    def unseal(self, game: str, *, roll: int | None = None, idempotency_key: Key = None) -> Plan[types.GameWritten]:
        """Make one roll public. Without `roll`, make all of an ended game public, its seed too. It needs a GM's key."""
        return self._post(self._url(f"/games/{part(game)}/unseal"), given({"roll": roll}), idempotency_key)

    @call
    def void_game(self, game: str, reason: str, *, idempotency_key: Key = None) -> Plan[types.GameWritten]:
        """Cancel a whole game, and give everyone their coin back. It needs a GM's key."""
        return self._post(self._url(f"/games/{part(game)}/void"), {"reason": reason}, idempotency_key)

    @call
    def preview_void(self, game: str) -> Plan[types.Preview]:
        """Show what voiding a game would do, and who would then owe whom. It needs a GM's key."""
        return self._get(self._url(f"/games/{part(game)}/void"))

    @streamed
    def log(
        self, after: int | None = None, *, game: str | None = None, types: str | None = None,
    ) -> Stream[types.Entry]:
        """List the entries, oldest first. A page may be shorter than `limit`, or even empty, and still have a `next`. It takes any of the campaign's keys."""
        return self._rows(self._url("/log", {"after": after, "game": game, "types": types, "limit": PAGE}), "entries")

    @call
    def read_news(self) -> Plan[types.News]:
        """Get what has changed since the answer whose ETag is in `If-None-Match`. It is all that a table's screen polls. It takes any of the campaign's keys."""
        return self._get(self._url("/news"))

    @call
    def read_amount(self, text: str) -> Plan[types.ParsedAmount]:
        """Turn an amount, as a person typed it, into the campaign's smallest coin. It takes any of the campaign's keys."""
        return self._get(self._url("/amounts", {"text": text}))

    @call
    def change_player(
        self, player: str, *, name: str | None = None, npc: bool | None = None,
        status: Literal["active", "retired", "dead"] | None = None, sheet: types.SheetPatch | None = None,
        release: list[Literal["int_mod", "wis_mod", "cha_mod", "proficiency_bonus", "gaming_set", "sleight_of_hand", "perception", "passive_perception"]] | None = None,
        idempotency_key: Key = None,
    ) -> Plan[types.PlayerWritten]:
        """Rename a character, correct their sheet, or have them retire, die or return. It needs a GM's key."""
        return self._post(
            self._url(f"/players/{part(player)}"),
            given({"name": name, "npc": npc, "status": status, "sheet": sheet, "release": release}), idempotency_key,
        )

    @call
    def player(self, player: str) -> Plan[types.Player]:
        """Get a character. It takes any of the campaign's keys."""
        return self._get(self._url(f"/players/{part(player)}"), "player")

    @call
    def link_player(
        self, player: str, *, outside_ids: Mapping[str, str | None] | None = None, idempotency_key: Key = None,
    ) -> Plan[types.PlayerWritten]:
        """Set a character's ids in other systems. They stay out of the public log. It needs a GM's key, or a bot's with the grant `enrol`."""
        return self._post(
            self._url(f"/players/{part(player)}/outside-ids"), given({"outside_ids": outside_ids}), idempotency_key,
        )

    @call
    def hand_over_estate(
        self, player: str, heir: str, *, died: bool | None = None, idempotency_key: Key = None,
    ) -> Plan[types.PlayerWritten]:
        """Hand the purse, claims and debts of a character who has died or retired to an heir. Past 500 debts it takes several entries, and the answer is the first. It needs a GM's key."""
        return self._post(
            self._url(f"/players/{part(player)}/estate"), {"heir": heir} | given({"died": died}), idempotency_key,
        )

    @call
    def preview_estate(self, player: str, heir: str, *, died: bool | None = None) -> Plan[types.Preview]:
        """Show what handing over an estate would do. It needs a GM's key."""
        return self._get(self._url(f"/players/{part(player)}/estate", {"heir": heir, "died": died}))

    @call
    def add_player(
        self, name: str, *, id: str | None = None, purse: int | None = None, npc: bool | None = None,
        hidden: bool | None = None, sheet: types.SheetPatch | None = None,
        corrected: list[Literal["int_mod", "wis_mod", "cha_mod", "proficiency_bonus", "gaming_set", "sleight_of_hand", "perception", "passive_perception"]] | None = None,
        outside_ids: Mapping[str, str | None] | None = None, idempotency_key: Key = None,
    ) -> Plan[types.PlayerWritten]:
        """Add a character. An opening purse comes from the world, so a bot also needs `rewards` for one. It needs a GM's key, or a bot's with the grant `enrol`."""
        return self._post(
            self._url("/players"),
            {"name": name} | given({"id": id, "purse": purse, "npc": npc, "hidden": hidden, "sheet": sheet, "corrected": corrected, "outside_ids": outside_ids}),
            idempotency_key,
        )

    @call
    def players(self, *, name: str | None = None, outside_id: str | None = None) -> Plan[list[types.Player]]:
        """List the characters in the order that they joined, or find them by name or outside id. It takes any of the campaign's keys."""
        return self._list(self._url("/players", {"name": name, "outside_id": outside_id, "limit": PAGE}), "players")

    @call
    def find_wallets(self, *, name: str | None = None, outside_id: str | None = None) -> Plan[list[types.Wallet]]:
        """Find characters by outside id or by name, each with their balance, their debts and the text to show. It takes any of the campaign's keys."""
        return self._list(self._url("/wallets", {"name": name, "outside_id": outside_id, "limit": PAGE}), "wallets")

    @call
    def open_fund(
        self, name: str, *, id: str | None = None, purse: int | None = None, keepers: list[str] | None = None,
        hidden: bool | None = None, idempotency_key: Key = None,
    ) -> Plan[types.FundWritten]:
        """Open a fund, such as the party's treasury. It needs a GM's key."""
        return self._post(
            self._url("/funds"),
            {"name": name} | given({"id": id, "purse": purse, "keepers": keepers, "hidden": hidden}), idempotency_key,
        )

    @call
    def funds(self, at: int | None = None) -> Plan[list[types.FundView]]:
        """List the funds in the order that they were opened. It takes any of the campaign's keys."""
        return self._list(self._url("/funds", {"at": at, "limit": PAGE}), "funds")

    @call
    def change_fund(
        self, fund: str, *, name: str | None = None, keepers: list[str] | None = None, idempotency_key: Key = None,
    ) -> Plan[types.FundWritten]:
        """Rename a fund, or name its keepers. It needs a GM's key."""
        return self._post(self._url(f"/funds/{part(fund)}"), given({"name": name, "keepers": keepers}), idempotency_key)

    @call
    def label_key(self, key: str, label: str, *, idempotency_key: Key = None) -> Plan[types.Written]:
        """Label a key. Labels are in the public log. It needs a GM's key."""
        return self._post(self._url(f"/keys/{part(key)}/label"), {"label": label}, idempotency_key)

    @call
    def issue_key(
        self, role: Literal["gm", "player", "reader", "bot"], *, player: str | None = None,
        players: list[str] | None = None, label: str | None = None,
        grants: list[Literal["tables", "enrol", "rewards"]] | None = None, idempotency_key: Key = None,
    ) -> Plan[types.NewKey]:
        """Issue a key. It needs a GM's key."""
        return self._post(
            self._url("/keys"),
            {"role": role} | given({"player": player, "players": players, "label": label, "grants": grants}),
            idempotency_key,
        )

    @call
    def keys(self) -> Plan[types.Keys]:
        """List the keys that work, without their secrets. It needs a GM's key."""
        return self._joined(self._url("/keys", {"limit": PAGE}), "keys")

    @call
    def acting_keys(self) -> Plan[types.ActingKeys]:
        """List the keys and invitations that act, or once acted, for this key's characters. The admin key does too. It takes any of the campaign's keys."""
        return self._joined(self._url("/acting-keys", {"limit": PAGE}), "keys")

    @call
    def revoke_key(self, key: str, *, idempotency_key: Key = None) -> Plan[types.Written]:
        """Revoke a key, at once and everywhere. A GM revokes any, and a device that was invited revokes its own. It takes any of the campaign's keys."""
        return self._post(self._url(f"/keys/{part(key)}/revoke"), {}, idempotency_key)

    @call
    def bind_discord(
        self, application: str, public_key: str, guild: str, gm_role: str, *, channel: str | None = None,
        idempotency_key: Key = None,
    ) -> Plan[types.Written]:
        """Bind the campaign to one Discord application and server, in place of any before. It needs a GM's key."""
        return self._post(
            self._url("/discord"),
            {"application": application, "public_key": public_key, "guild": guild, "gm_role": gm_role} | given({"channel": channel}),
            idempotency_key,
        )

    @call
    def sealed_games(self, after: int | None = None) -> Plan[list[types.SealedGame]]:
        """List the games whose ledger dice nobody can check yet, newest first, with the requests to see them. It takes any of the campaign's keys."""
        return self._list(self._url("/sealed-games", {"after": after, "limit": PAGE}), "games")

    @call
    def rolls_by_others(self, after: int | None = None) -> Plan[list[types.StandIn]]:
        """List the rolls that another key sent for this key's characters. A page may be empty, and still have a `next`. It takes any of the campaign's keys."""
        return self._list(self._url("/rolls-by-others", {"after": after, "limit": PAGE}), "rolls")

    @call
    def undo(self, seq: int, *, reason: str | None = None, idempotency_key: Key = None) -> Plan[types.Written]:
        """Take back the newest entry that has not been cancelled, and whatever it led to. It needs a GM's key."""
        return self._post(self._url("/undo"), {"seq": seq} | given({"reason": reason}), idempotency_key)

    @call
    def preview_undo(self) -> Plan[types.UndoPreview]:
        """Show what an undo would do. It needs a GM's key."""
        return self._get(self._url("/undo"))

    @call
    def undo_in_game(
        self, game: str, seq: int, *, reason: str | None = None, idempotency_key: Key = None,
    ) -> Plan[types.Written]:
        """Take back a game's latest move that stands, whatever has happened elsewhere since. It needs a GM's key."""
        return self._post(
            self._url(f"/games/{part(game)}/undo"), {"seq": seq} | given({"reason": reason}), idempotency_key,
        )

    @call
    def preview_undo_in_game(self, game: str) -> Plan[types.UndoPreview]:
        """Show what undoing a game's latest move would do. It needs a GM's key."""
        return self._get(self._url(f"/games/{part(game)}/undo"))

    @call
    def reverse_entry(self, seq: int, reason: str, *, idempotency_key: Key = None) -> Plan[types.Written]:
        """Send back the money of a past payment, loan or repayment. Coin that has been spent becomes a debt. It needs a GM's key."""
        return self._post(self._url(f"/entries/{part(seq)}/reverse"), {"reason": reason}, idempotency_key)

    @call
    def preview_reversal(self, seq: int) -> Plan[types.ReversalPreview]:
        """Show what reversing an entry would do, and who would then owe whom. It needs a GM's key."""
        return self._get(self._url(f"/entries/{part(seq)}/reverse"))

    @call
    def accuse(
        self, game: str, accuser: str, accused: str, *, roll: int | None = None, reason: str | None = None,
        idempotency_key: Key = None,
    ) -> Plan[types.DisputeWritten]:
        """Accuse a player of cheating, in one roll or in a whole game. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url("/disputes"),
            {"game": game, "accuser": accuser, "accused": accused} | given({"roll": roll, "reason": reason}),
            idempotency_key,
        )

    @call
    def disputes(self, at: int | None = None) -> Plan[list[types.Dispute]]:
        """List the disputes, oldest first. It takes any of the campaign's keys."""
        return self._list(self._url("/disputes", {"at": at, "limit": PAGE}), "disputes")

    @call
    def rule(
        self, dispute: str, outcome: Literal["upheld", "dismissed", "duel"], *, winner: str | None = None,
        loser_died: bool | None = None, fine: types.Fine | None = None, void: bool | None = None,
        note: str | None = None, idempotency_key: Key = None,
    ) -> Plan[types.DisputeWritten]:
        """Close a dispute: upheld, dismissed or by a duel. The ruling can carry a fine, or void the game. It needs a GM's key."""
        return self._post(
            self._url(f"/disputes/{part(dispute)}/ruling"),
            {"outcome": outcome} | given({"winner": winner, "loser_died": loser_died, "fine": fine, "void": void, "note": note}),
            idempotency_key,
        )

    @call
    def preview_ruling(
        self, dispute: str, outcome: Literal["upheld", "dismissed", "duel"], *, winner: str | None = None,
        loser_died: bool | None = None, fine: types.Fine | None = None, void: bool | None = None,
        note: str | None = None,
    ) -> Plan[types.Preview]:
        """Show what a ruling would do, and who would pay whom. It needs a GM's key."""
        return self._post(
            self._url(f"/disputes/{part(dispute)}/ruling/preview"),
            {"outcome": outcome} | given({"winner": winner, "loser_died": loser_died, "fine": fine, "void": void, "note": note}),
        )

    @call
    def statement(self, player: str, at: int | None = None, after: int | None = None) -> Plan[types.Statement]:
        """List a player's money line by line, oldest first, with a running balance. It takes any of the campaign's keys."""
        return self._joined(
            self._url(f"/players/{part(player)}/statement", {"at": at, "after": after, "limit": PAGE}), "lines",
        )

    @call
    def account_statement(self, account: str, at: int | None = None, after: int | None = None) -> Plan[types.Statement]:
        """List the money of a player, a fund or `world` line by line, oldest first, with a running balance. It takes any of the campaign's keys."""
        return self._joined(
            self._url(f"/accounts/{part(account)}/statement", {"at": at, "after": after, "limit": PAGE}), "lines",
        )

    @streamed
    def transactions(
        self, *, time_zone: str | None = None, q: str | None = None, account: str | None = None,
        entry: int | None = None, ref: str | None = None, since: str | None = None, until: str | None = None,
    ) -> Stream[types.Transaction]:
        """Find movements of coin and debt, newest first. Undone entries are left out. It takes any of the campaign's keys."""
        return self._rows(
            self._url("/transactions", {"time_zone": time_zone, "q": q, "account": account, "entry": entry, "ref": ref, "since": since, "until": until, "limit": PAGE}),
            "transactions",
        )

    @call
    def leviathan_odds(self, players: int) -> Plan[types.LeviathanOdds]:
        """Get the chance of a rollover, of surviving each round, and what a nudge is worth. It takes any of the campaign's keys."""
        return self._get(self._url("/odds/leviathan", {"players": players}))

    @call
    def sw5e_odds(self, players: str, rate: int) -> Plan[types.Sw5eOdds]:
        """Get each seat's expected gain and worst loss, before anyone commits. It takes any of the campaign's keys."""
        return self._get(self._url("/odds/sw5e", {"players": players, "rate": rate}))

    @call
    def game_odds(self, game: str) -> Plan[types.GameOdds]:
        """Get each seat's chances in a game. It takes any of the campaign's keys."""
        return self._get(self._url(f"/games/{part(game)}/odds"))

    @call
    def leaderboard(self, at: int | None = None) -> Plan[list[types.Standing]]:
        """List the players by net worth, with what they have won at the tables. It takes any of the campaign's keys."""
        return self._list(self._url("/leaderboard", {"at": at, "limit": PAGE}), "leaderboard")

    @call
    def net_worth(self, at: int | None = None, *, points: int | None = None) -> Plan[types.NetWorth]:
        """List each player's net worth over the whole campaign, for a chart. It takes any of the campaign's keys."""
        return self._joined(self._url("/net-worth", {"at": at, "points": points, "limit": PAGE}), "series")

    @call
    def recap(
        self, after: int | None = None, *, time_zone: str | None = None, night: int | None = None,
    ) -> Plan[types.Recap]:
        """Sum up a night: each character's change in coin, the debts, the highlights and a receipt. It takes any of the campaign's keys."""
        return self._get(self._url("/recap", {"time_zone": time_zone, "after": after, "night": night}))

    @call
    def close_night(self, *, name: str | None = None, idempotency_key: Key = None) -> Plan[types.NightWritten]:
        """Close the night. From then on, the recap starts after it. It needs a GM's key."""
        return self._post(self._url("/nights"), given({"name": name}), idempotency_key)

    @call
    def nights(self) -> Plan[list[types.ClosedNight]]:
        """List the nights that were closed, newest first. It takes any of the campaign's keys."""
        return self._list(self._url("/nights", {"limit": PAGE}), "nights")

    @call
    def case_file(
        self, dispute: str, *, time_zone: str | None = None, view: Literal["public", "private"] | None = None,
    ) -> Plan[types.CaseFile]:
        """Get a dispute's case file: the rolls and checks, the money, the ruling, and the hashes that prove them. It takes any of the campaign's keys."""
        return self._get(self._url(f"/disputes/{part(dispute)}", {"time_zone": time_zone, "view": view}))

    @call
    def luck(self, player: str) -> Plan[types.PlayerLuck]:
        """Compare a player's latest public rolls with fair dice. It takes any of the campaign's keys."""
        return self._get(self._url(f"/players/{part(player)}/luck"))

    @call
    def preview_import(
        self, *, layout: types.Layout | None = None, window: types.Window | None = None,
        abilities: Literal["scores", "modifiers"] | None = None, across: bool | None = None,
        kind: Literal["roster"] | None = None, files: list[types.File] | None = None,
        read: list[types.ReadingInput] | None = None, choices: types.Choices | None = None,
    ) -> Plan[types.ImportPreview]:
        """Read character files and rosters: who each is, each number, its source and any doubt. Nothing is written. It needs a GM's key."""
        return self._post(
            self._url("/imports/preview"),
            given({"layout": layout, "window": window, "abilities": abilities, "across": across, "kind": kind, "files": files, "read": read, "choices": choices}),
        )

    @call
    def import_players(
        self, characters: list[types.AddPlayer], *, remember: list[types.RememberedInput] | None = None,
        idempotency_key: Key = None,
    ) -> Plan[types.Imported]:
        """Add up to 200 characters and funds, all or none. Known ones get a new sheet, and keep their corrections. It needs a GM's key."""
        return self._post(
            self._url("/imports"), {"characters": characters} | given({"remember": remember}), idempotency_key,
        )

    @streamed
    def run_audit(self) -> Stream[types.Audit]:
        """Check the chain, the money, every outcome against the rules, and the stored views against a replay. It takes any of the campaign's keys."""
        return self._pages(self._url("/audit", {"limit": PAGE}))

    @call
    def audit_chapter(self, *, number: int | None = None) -> Plan[types.AuditedChapter]:
        """Audit one chapter of the log by itself. Several can be checked at once, and `/audit` says what is wrong. It takes any of the campaign's keys."""
        return self._get(self._url("/audit/chapter", {"number": number}))

    @call
    def rebuild(self, after: int | None = None) -> Plan[types.Rebuilt]:
        """Make the stored views again from the first entry. Reads and play go on meanwhile. It needs a GM's key."""
        return self._post(self._url("/rebuild"), given({"after": after}))

    @call
    def add_offer(
        self, name: str, price: int, account: str, *, pays: bool | None = None, stock: int | None = None,
        approval: bool | None = None, per_day: int | None = None, category: str | None = None, id: str | None = None,
        idempotency_key: Key = None,
    ) -> Plan[types.OfferWritten]:
        """Put something up for sale, or offer to pay for it. The key may spend from the account. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url("/offers"),
            {"name": name, "price": price, "account": account} | given({"pays": pays, "stock": stock, "approval": approval, "per_day": per_day, "category": category, "id": id}),
            idempotency_key,
        )

    @call
    def offers(
        self, *, account: str | None = None, q: str | None = None, pays: bool | None = None,
    ) -> Plan[types.Offers]:
        """List what is for sale, and the jobs that pay. Those of the dead and the retired are left out. It takes any of the campaign's keys."""
        return self._joined(self._url("/offers", {"account": account, "q": q, "pays": pays, "limit": PAGE}), "shops")

    @call
    def import_offers(
        self, account: str, offers: list[types.ListingInput], *, idempotency_key: Key = None,
    ) -> Plan[types.OfferWritten]:
        """Add many offers to one account, and change those that it has of the same names. It needs a GM's key."""
        return self._post(self._url("/price-lists"), {"account": account, "offers": offers}, idempotency_key)

    @call
    def change_offer(
        self, offer: str, *, name: str | None = None, price: int | None = None, stock: int | None = None,
        unlimited: bool | None = None, approval: bool | None = None, per_day: int | None = None,
        category: str | None = None, closed: bool | None = None, idempotency_key: Key = None,
    ) -> Plan[types.OfferWritten]:
        """Change an offer's price or stock, or close it. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url(f"/offers/{part(offer)}"),
            given({"name": name, "price": price, "stock": stock, "unlimited": unlimited, "approval": approval, "per_day": per_day, "category": category, "closed": closed}),
            idempotency_key,
        )

    @call
    def take_offer(
        self, offer: str, player: str, *, count: int | None = None, price: int | None = None,
        approved: bool | None = None, idempotency_key: Key = None,
    ) -> Plan[types.OfferWritten]:
        """Buy something, or claim what an offer pays. If it needs approval, this opens a proposal at today's price. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url(f"/offers/{part(offer)}/take"),
            {"player": player} | given({"count": count, "price": price, "approved": approved}), idempotency_key,
        )

    @call
    def accept_proposal(
        self, proposal: str, *, reason: str | None = None, idempotency_key: Key = None,
    ) -> Plan[types.ProposalWritten]:
        """Accept a request, which does what it asks. The key needs the right to that action. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(self._url(f"/proposals/{part(proposal)}/accept"), given({"reason": reason}), idempotency_key)

    @call
    def decline_proposal(
        self, proposal: str, *, reason: str | None = None, idempotency_key: Key = None,
    ) -> Plan[types.ProposalWritten]:
        """Decline a request. The key needs the right to that action. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(self._url(f"/proposals/{part(proposal)}/decline"), given({"reason": reason}), idempotency_key)

    @call
    def withdraw_proposal(self, proposal: str, *, idempotency_key: Key = None) -> Plan[types.ProposalWritten]:
        """Take back a request of your own. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(self._url(f"/proposals/{part(proposal)}/withdraw"), {}, idempotency_key)

    @call
    def propose(
        self, action: Literal["transfer", "pay_many", "lend", "repay", "record_debt", "forgive", "pass_debt", "unseal"],
        body: types.Json, *, asker: str | None = None, idempotency_key: Key = None,
    ) -> Plan[types.ProposalWritten]:
        """Ask for a money action that this key may not do itself, or to see a game's dice. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url("/proposals"), {"action": action, "body": body} | given({"asker": asker}), idempotency_key,
        )

    @call
    def proposals(self, *, status: Literal["open", "answered"] | None = None) -> Plan[list[types.ProposalView]]:
        """List the requests that wait for an answer, oldest first. It takes any of the campaign's keys."""
        return self._list(self._url("/proposals", {"status": status, "limit": PAGE}), "proposals")

    @call
    def pass_days(
        self, source: int, days: int, *, date: str | None = None, idempotency_key: Key = None,
    ) -> Plan[types.ClockWritten]:
        """Move the calendar on, and run all that falls due. A large step takes several entries. It needs a GM's key."""
        return self._post(self._url("/clock"), {"from": source, "days": days} | given({"date": date}), idempotency_key)

    @call
    def clock(self) -> Plan[types.ClockRead]:
        """Get the campaign's day. It takes any of the campaign's keys."""
        return self._get(self._url("/clock"))

    @call
    def catch_up(self, today: str, *, idempotency_key: Key = None) -> Plan[types.ClockWritten]:
        """Pass a day for each real day since this was last sent. The first time only notes the real day. It needs a GM's key."""
        return self._post(self._url("/clock/catch-up"), {"today": today}, idempotency_key)

    @call
    def add_schedule(
        self, name: str, every: int, *, payment: types.Pay | None = None, interest: types.Interest | None = None,
        id: str | None = None, idempotency_key: Key = None,
    ) -> Plan[types.ScheduleWritten]:
        """Have the calendar make a payment, or add interest to a debt, every so many days. It needs a GM's key."""
        return self._post(
            self._url("/schedules"),
            {"name": name, "every": every} | given({"payment": payment, "interest": interest, "id": id}),
            idempotency_key,
        )

    @call
    def schedules(self) -> Plan[list[types.ScheduleView]]:
        """List the schedules, in the order that they run in on a day. It takes any of the campaign's keys."""
        return self._list(self._url("/schedules", {"limit": PAGE}), "schedules")

    @call
    def change_schedule(
        self, schedule: str, *, name: str | None = None, every: int | None = None, payment: types.Pay | None = None,
        percent: int | None = None, closed: bool | None = None, idempotency_key: Key = None,
    ) -> Plan[types.ScheduleWritten]:
        """Change a schedule, or end it. It needs a GM's key."""
        return self._post(
            self._url(f"/schedules/{part(schedule)}"),
            given({"name": name, "every": every, "payment": payment, "percent": percent, "closed": closed}),
            idempotency_key,
        )

    @call
    def add_group(
        self, name: str, members: list[str], *, id: str | None = None, idempotency_key: Key = None,
    ) -> Plan[types.GroupWritten]:
        """Name a set of characters, to pay or charge together. It needs a GM's key."""
        return self._post(self._url("/groups"), {"name": name, "members": members} | given({"id": id}), idempotency_key)

    @call
    def groups(self) -> Plan[list[types.GroupView]]:
        """List the groups. One side of a payment can hold `group:ID`. It takes any of the campaign's keys."""
        return self._list(self._url("/groups", {"limit": PAGE}), "groups")

    @call
    def change_group(
        self, group: str, *, name: str | None = None, members: list[str] | None = None, closed: bool | None = None,
        idempotency_key: Key = None,
    ) -> Plan[types.GroupWritten]:
        """Rename a group, say who is in it, or remove it. It needs a GM's key."""
        return self._post(
            self._url(f"/groups/{part(group)}"), given({"name": name, "members": members, "closed": closed}),
            idempotency_key,
        )

    @call
    def flows(
        self, at: int | None = None, *, time_zone: str | None = None,
        by: Literal["month", "night", "category", "sender"] | None = None,
    ) -> Plan[types.FlowReport]:
        """Add up the coin that came in from the world, and what went out to it or to a church. It takes any of the campaign's keys."""
        return self._joined(self._url("/flows", {"time_zone": time_zone, "at": at, "by": by, "limit": PAGE}), "flows")

    @call
    def find_request(self, idempotency_key: str | int) -> Plan[types.RequestOutcome]:
        """Learn whether one of this key's own writes is in the log, without sending it again. It takes any of the campaign's keys."""
        return self._get(self._url("/requests", {"idempotency_key": idempotency_key}))

    @call
    def draw_qr_code(self, link: str) -> Plan[types.QrCode]:
        """Draw a link as a QR code. The link goes in the body, because it may hold a key. It needs a GM's key."""
        return self._post(self._url("/qr-codes"), {"link": link})

    @call
    def preview_action(
        self,
        action: Literal["transfer", "pay_many", "lend", "repay", "record_debt", "forgive", "pass_debt", "settle", "give_pool", "accept_proposal", "decline_proposal", "withdraw_proposal", "add_offer", "import_offers", "change_offer", "take_offer", "add_group", "change_group", "add_schedule", "change_schedule", "pass_days", "catch_up", "open_fund", "change_fund", "hide_account", "reveal_account", "reveal_entry", "change_player", "link_player", "hand_over_estate", "buy_in", "start_game", "auto_roll", "leave_game", "bet", "fold", "name_winners", "unseal", "void_game", "accuse", "rule", "undo", "undo_in_game", "reverse_entry", "close_night", "change_campaign", "change_house_rules", "label_key"],
        body: types.Json, *, if_accepted: bool | None = None,
    ) -> Plan[types.Preview]:
        """Show what an action would do, and write nothing. The key needs the same rights as for the action itself. It needs a GM's key, or a player's or bot's key that acts for the character."""
        return self._post(
            self._url("/previews"), {"action": action, "body": body} | given({"if_accepted": if_accepted}),
        )

    @call
    def openapi(self) -> Plan[types.Json]:
        """Get this API's OpenAPI document. It needs no key."""
        return self._get(self._root_url("/openapi.json"))

    @call
    def preview_history(
        self, file: types.File, *, layout: types.MoneyLayout | None = None,
        account: str | Literal["the party"] | None = None,
        names: Mapping[str, str | Literal["the party"]] | None = None,
        add: dict[str, Literal["character", "fund"]] | None = None,
        purses: dict[str, Literal["add", "included", "replace"]] | None = None,
        changed: Literal["correct", "add"] | None = None, missing: Literal["remove", "keep"] | None = None,
        ignore_totals: bool | None = None, follow_totals: bool | None = None, window: types.Window | None = None,
        parts: bool | None = None,
    ) -> Plan[types.SheetPreview]:
        """Check a whole money sheet, and find the rows that the books lack. Nothing is written. It needs a GM's key."""
        return self._post(
            self._url("/history/preview"),
            {"file": file} | given({"layout": layout, "account": account, "names": names, "add": add, "purses": purses, "changed": changed, "missing": missing, "ignore_totals": ignore_totals, "follow_totals": follow_totals, "window": window, "parts": parts}),
        )

    @call
    def import_history(
        self, follows: int, rows: list[types.NewRowInput], *, remember: types.RememberedInput | None = None,
        idempotency_key: Key = None,
    ) -> Plan[types.Written]:
        """Write one part of a previewed money sheet, as payments. It needs a GM's key."""
        return self._post(
            self._url("/history"), {"follows": follows, "rows": rows} | given({"remember": remember}), idempotency_key,
        )

    @call
    def preview_prices(
        self, file: types.File, account: str, *, layout: types.Layout | None = None, restock: bool | None = None,
        window: types.Window | None = None,
    ) -> Plan[types.PricePreview]:
        """Read a price list, and find the offers that are new or changed. Nothing is written. It needs a GM's key."""
        return self._post(
            self._url("/price-lists/preview"),
            {"file": file, "account": account} | given({"layout": layout, "restock": restock, "window": window}),
        )

    @call
    def invite(
        self, role: Literal["gm", "player", "reader", "bot"], *, player: str | None = None,
        players: list[str] | None = None, label: str | None = None,
        grants: list[Literal["tables", "enrol", "rewards"]] | None = None, idempotency_key: Key = None,
    ) -> Plan[types.NewInvitation]:
        """Make an invitation. Its code can be traded for a key once, within 7 days. It needs a GM's key."""
        return self._post(
            self._url("/invitations"),
            {"role": role} | given({"player": player, "players": players, "label": label, "grants": grants}),
            idempotency_key,
        )

    @call
    def redeem_invitation(
        self, code: str, *, secret: str | None = None, device: str | None = None, idempotency_key: Key = None,
    ) -> Plan[types.Redeemed]:
        """Trade an invitation's code for a key. A second try gets 401. It needs no key."""
        return self._post(
            self._url("/invitations/redeem"), {"code": code} | given({"secret": secret, "device": device}),
            idempotency_key,
        )

    @call
    def withdraw_invitation(self, invitation: str, *, idempotency_key: Key = None) -> Plan[types.Written]:
        """Withdraw an invitation that has not been used. It needs a GM's key."""
        return self._post(self._url(f"/invitations/{part(invitation)}/withdraw"), {}, idempotency_key)

    @call
    def invite_own_device(self, *, idempotency_key: Key = None) -> Plan[types.DeviceInvitation]:
        """Make an invitation to the whole server. Its code can be traded for a device's key once, within an hour. It needs the admin key, or the key of one of the GM's own devices."""
        return self._post(self._root_url("/v1/invitations"), {}, idempotency_key)

    @call
    def redeem_own_invitation(
        self, code: str, *, secret: str | None = None, device: str | None = None, idempotency_key: Key = None,
    ) -> Plan[types.DeviceKey]:
        """Trade the code of an invitation to the whole server for a device's key. A second try gets 401. It needs no key."""
        return self._post(
            self._root_url("/v1/invitations/redeem"), {"code": code} | given({"secret": secret, "device": device}),
            idempotency_key,
        )

    @call
    def devices(self) -> Plan[list[types.Device]]:
        """List the devices that are signed in to the whole server. It needs the admin key, or the key of one of the GM's own devices."""
        return self._get(self._root_url("/v1/devices"), "devices")

    @call
    def revoke_device(self, device: str, *, idempotency_key: Key = None) -> Plan[types.Read]:
        """Sign a device out, at once. Unused invitations to the whole server end too, since it may have made them. It needs the admin key, or the key of one of the GM's own devices."""
        return self._post(self._root_url(f"/v1/devices/{part(device)}/revoke"), {}, idempotency_key)

    @call
    def hide_account(self, account: str, *, idempotency_key: Key = None) -> Plan[types.Written]:
        """Keep a character's purse and sheet, or a fund, from the players from now on. It needs a GM's key."""
        return self._post(self._url(f"/accounts/{part(account)}/hide"), {}, idempotency_key)

    @call
    def reveal_account(self, account: str, *, idempotency_key: Key = None) -> Plan[types.Written]:
        """Make a hidden character or fund public, with all that it did in secret. This cannot be undone. It needs a GM's key."""
        return self._post(self._url(f"/accounts/{part(account)}/reveal"), {}, idempotency_key)

    @call
    def reveal_entry(self, seq: int, *, idempotency_key: Key = None) -> Plan[types.Written]:
        """Make the secret of one entry public, such as a secret payment's memo. This cannot be undone. It needs a GM's key."""
        return self._post(self._url(f"/entries/{part(seq)}/reveal"), {}, idempotency_key)
