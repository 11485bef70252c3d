// What the module keeps in Foundry: its settings, and a flag on each linked actor.

export const MODULE = "sixone";

/**
 * A player can edit the flags of their own actor, so nothing here may be able to make coin.
 * `agreed` is what the sheet and the purse both held when they were last in step.
 */
export type Mark = { account: string; agreed: number; sending: string | null };

/** A write to the ledger whose answer has not come yet. `counted` is how much of it `agreed` already includes. */
export type Unsent = { id: string; actor: string; account: string; path: string; body: object; counted: number };

declare global {
  interface AssumeHookRan {
    ready: never;
  }
  interface FlagConfig {
    Actor: { sixone: { mark: Mark } };
  }
  interface SettingConfig {
    "sixone.url": string;
    "sixone.campaign": string;
    "sixone.unsent": string;
    [key: `sixone.key-${string}`]: string;
  }
}

// Every player can read a world's settings, so the key stays in the GM's browser, which may serve several worlds.
const keyName = () => `key-${game.world.id}` as const;

export function registerSettings(): void {
  const text = { type: String, config: game.user.isGM, default: "" } as const;
  game.settings.register(MODULE, "url", {
    ...text,
    scope: "world",
    name: "The ledger's address",
    default: "http://127.0.0.1:6161",
  });
  game.settings.register(MODULE, "campaign", { ...text, scope: "world", name: "The campaign's id" });
  game.settings.register(MODULE, keyName(), {
    ...text,
    scope: "client",
    name: "The bot's key",
    hint: "It is kept only in this browser. Each GM must enter it.",
  });
  // Only a GM can write a world's settings, so no player can put a payment here for the GM's browser to send.
  game.settings.register(MODULE, "unsent", { type: String, config: false, default: "null", scope: "world" });
}

export function connection(): { url: string; campaign: string; key: string } {
  return {
    url: game.settings.get(MODULE, "url").trim().replace(/\/+$/, ""),
    campaign: game.settings.get(MODULE, "campaign").trim(),
    key: game.settings
      .get(MODULE, keyName())
      .trim()
      .replace(/^.*[#&]key=/, ""), // The key is printed inside a link.
  };
}

export function unsent(): Unsent | null {
  return JSON.parse(game.settings.get(MODULE, "unsent"));
}

export async function setUnsent(write: Unsent | null): Promise<void> {
  await game.settings.set(MODULE, "unsent", JSON.stringify(write));
}
