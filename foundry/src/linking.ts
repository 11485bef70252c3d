// The GM says which actor is which character. The ledger keeps the links, so a player cannot change them.

import type { PlayerView } from "@api";
import { readBooks, write } from "./ledger.ts";
import { paragraphs, warn } from "./notices.ts";

/** A settings menu must be an application, and this one only opens a dialog. */
export class LinkMenu extends foundry.applications.api.ApplicationV2 {
  override async render(): Promise<this> {
    warn("links", null);
    await chooseLinks().catch((error) => warn("links", error.message));
    return this;
  }
}

async function chooseLinks(): Promise<void> {
  const players = (await readBooks(null)).players.filter(
    (player) => player.status === "active" || player.outside_ids.foundry,
  );
  const chosen = await foundry.applications.api.DialogV2.wait({
    window: { title: "Link characters to actors" },
    content: paragraphs("Choose the actor whose coin follows each character's purse.") + rows(players),
    buttons: [{ action: "save", label: "Save", callback: (_event, button) => new FormData(button.form ?? undefined) }],
    rejectClose: false,
  });
  if (!(chosen instanceof FormData)) return;
  const actors = players.map((player) => chosen.get(fieldOf(player))).filter(Boolean);
  if (new Set(actors).size < actors.length) throw new Error("Nothing was linked, because one actor was chosen twice.");
  for (const player of players) {
    const actor = chosen.get(fieldOf(player)) || null;
    if (actor !== (player.outside_ids.foundry ?? null)) {
      await write(`/players/${player.id}/outside-ids`, { outside_ids: { foundry: actor } }, foundry.utils.randomID());
    }
  }
}

// A form's field hides the form's own property of that name, such as `action`.
const fieldOf = (player: PlayerView) => `actor-of-${player.id}`;

function rows(players: PlayerView[]): string {
  const text = foundry.utils.escapeHTML;
  const actors = game.actors.contents.toSorted((one, other) => one.name.localeCompare(other.name));
  const row = (player: PlayerView) => {
    const linked = player.outside_ids.foundry ?? "";
    const choices = [
      { id: "", name: "Not linked" },
      ...(linked && !game.actors.has(linked) ? [{ id: linked, name: "An actor that is not in this world" }] : []),
      ...actors,
    ];
    const options = choices.map(
      ({ id, name }) => `<option value="${text(id)}" ${id === linked ? "selected" : ""}>${text(name)}</option>`,
    );
    const label = `<label for="${fieldOf(player)}">${text(player.name)} (${player.id})</label>`;
    const select = `<select id="${fieldOf(player)}" name="${fieldOf(player)}">${options.join("")}</select>`;
    return `<div class="form-group">${label}${select}</div>`;
  };
  return `<div style="max-height: 60vh; overflow-y: auto">${players.map(row).join("")}</div>`;
}
