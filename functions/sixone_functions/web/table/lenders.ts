// A player who is ticked for a game and cannot pay for it gets a loan or is left out, as the GM says.

import { coin } from "../core/coin.js";
import { describedName } from "../core/standing.ts";
import { activeCast, purseOf } from "../core/store.js";
import { openForm } from "../ui/dialog.js";
import { pickField } from "../ui/fields.js";

type Seating = { player: string; lender?: string };

const NOBODY = "-"; // No id starts so.

/** `seat` gets those who are to play, in the order of `ticked`. */
export function askForLenders(ticked: string[], buyIn: number, seat: (players: Seating[]) => Promise<void>) {
  const lacking = (player: string) => buyIn - purseOf(player);
  const spare = (player: string) => purseOf(player) - (ticked.includes(player) ? buyIn : 0);
  const question = (player: string) => {
    const lenders = activeCast().filter(({ id }: { id: string }) => spare(id) >= lacking(player));
    return pickField(`lender-${player}`, `${describedName(player)} is ${coin(lacking(player))} short`, [
      ...lenders.map(({ id }: { id: string }) => [id, `${describedName(id)} lends it`]),
      [NOBODY, "Do not seat them"],
    ]);
  };
  openForm("Not everyone can pay", {
    fields: ticked.filter((player) => lacking(player) > 0).map(question),
    submit: "Open the game",
    danger: false,
    run: (data: FormData) =>
      seat(
        ticked
          .map((player) => ({ player, lender: data.get(`lender-${player}`)?.toString() }))
          .filter(({ lender }) => lender !== NOBODY),
      ),
  });
}
