// These are the derivations of docs/internals/dice.md. A library hashes, because plain HTTP has no `crypto.subtle`.

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";

/** These fix every die of one roll, together with its salt. */
export type Origin = { seed: string; campaign: string; game: string; roll: number };

export const NO_HASH = "0".repeat(64);

export const digest = (text: string) => bytesToHex(sha256(utf8ToBytes(text)));
export const hashOf = (line: string) => digest(`${line}\n`);

function signed({ seed, campaign, game, roll }: Origin, ...rest: (string | number)[]) {
  // Python escapes DEL and all that follows it, and JavaScript does not.
  const message = JSON.stringify([campaign, game, roll, ...rest]).replace(
    /[\u007f-\uffff]/g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return hmac(sha256, hexToBytes(seed), utf8ToBytes(message));
}

export function die(origin: Origin, purpose: string, salt: string, sides: number) {
  for (let attempt = 0; ; attempt++) {
    const value = Number.parseInt(bytesToHex(signed(origin, purpose, attempt, salt).subarray(0, 4)), 16);
    if (value < 2 ** 32 - (2 ** 32 % sides)) return (value % sides) + 1;
  }
}

export function loadedDie(origin: Origin, purpose: string, salt: string, sides: number, load: Load) {
  if (die(origin, `${purpose}:loaded`, salt, 100) <= load.chance) return load.favoured;
  const face = die(origin, `${purpose}:other`, salt, sides - 1);
  return face >= load.favoured ? face + 1 : face;
}

type Load = { favoured: number; chance: number };

/** `mixed` is the running hash of the salts of the game's earlier rolls. */
export const fixedSalt = (origin: Origin, mixed: string) => bytesToHex(signed(origin, "salt", mixed)).slice(0, 32);
