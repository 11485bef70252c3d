// The module's entry point. Hooks fire in every browser, and only the active GM's talks to the ledger.

import { noteEdit } from "./edits.ts";
import { LinkMenu } from "./linking.ts";
import { warn } from "./notices.ts";
import { connection, MODULE, registerSettings } from "./stored.ts";
import { syncOnce } from "./sync.ts";

const ROUND_MS = 2000;

Hooks.once("setup", () => {
  registerSettings();
  game.settings.registerMenu(MODULE, "links", {
    name: "Characters",
    label: "Link characters",
    hint: "Say which actor is which of the ledger's characters.",
    icon: "fa-solid fa-link",
    type: LinkMenu,
    restricted: true,
  });
});

Hooks.once("ready", () => {
  if (game.user.isGM) void round();
});

Hooks.on("updateActor", (actor, _changed, _options, userId) => noteEdit(actor, userId));
Hooks.on("createItem", (item, _options, userId) => noteEdit(item.actor, userId));
Hooks.on("updateItem", (item, _changed, _options, userId) => noteEdit(item.actor, userId));
Hooks.on("deleteItem", (item, _options, userId) => noteEdit(item.actor, userId));

/** No hook ever writes, so the module's own updates cannot set it off again. */
async function round(): Promise<void> {
  try {
    if (game.user.isActiveGM) {
      const { campaign, key } = connection();
      if (!campaign || !key) throw new Error("Enter the campaign's id and the bot's key in the module's settings.");
      await syncOnce();
    }
    warn("ledger", null);
  } catch (error) {
    warn("ledger", error instanceof Error ? error.message : String(error));
  }
  setTimeout(round, ROUND_MS);
}
