// What the page knows. Screens are functions of this, and are drawn again whenever it changes.

import { get, getAll } from "./api.js";

export const store = {
  overview: null,
  players: new Map(),
  disputes: [],
  actingKeys: null, // the keys that act for this device's characters
  entries: [], // the latest of the log, oldest first
  watching: null, // the id and table of the game that is shown
  secretsShown: false, // never remembered, since the GM's screen is the one that everybody looks at
  trouble: null, // the Problem that the last poll met
};

let draw = () => {};
export const drawWith = (drawing) => (draw = drawing);
export const redraw = () => draw();

// An archived campaign refuses every change, so nobody acts in it, as its GM or for a character.
const isArchived = () => store.overview.campaign.archived;
export const hasGmKey = () => store.overview.caller.role === "gm";
export const isGm = () => hasGmKey() && !isArchived();
export const holdsSecrets = () => ["gm", "player"].includes(store.overview.caller.role);
export const isMine = (player) => store.overview.caller.players.includes(player);
export const cast = () => [...store.players.values()];
export const activeCast = () => cast().filter((player) => player.status === "active");
export const purseOf = (player) => store.players.get(player)?.purse ?? 0;

export function actsFor(player) {
  if (isArchived()) return false;
  const { role, players } = store.overview.caller;
  return role === "gm" || isMine(player) || (role === "bot" && !players.length);
}

/** Namesakes are told apart by their ids. */
export function nameOf(id) {
  const player = store.players.get(id);
  if (!player) return id;
  return player.namesake ? `${player.name} (${id})` : player.name;
}

const answers = new Map();
const MAX_ANSWERS = 40;

/**
 * The latest answer from `path`, as `{ value, problem }`; both are missing until the first arrives. It is read again
 * when the log has grown, or with `head` when that has changed. With `rows`, every page of that list is read.
 */
export const fetched = (path, rows, head) => kept(path, () => (rows ? getAll(path, rows) : get(path)), head);

/** The same for any request, which `load` makes and `path` names. */
export function kept(path, load, head = store.overview?.hash ?? "") {
  const slot = answers.get(path) ?? {};
  answers.delete(path);
  answers.set(path, slot);
  if (answers.size > MAX_ANSWERS) answers.delete(answers.keys().next().value);
  if (slot.head !== head && !slot.loading) {
    Object.assign(slot, { head, loading: true });
    load()
      .then((value) => Object.assign(slot, { value, problem: null, readAt: head }))
      .catch((problem) => Object.assign(slot, { problem }, problem.passing || { value: null }))
      .then(() => {
        slot.loading = false;
        redraw();
      });
  }
  return slot;
}

/** The answers from the `routes` that were asked for since the log last grew. */
export const heldAnswers = (routes) =>
  [...answers]
    .filter(([path, slot]) => routes.test(path) && slot.value && slot.head && slot.readAt === store.overview?.hash)
    .map(([, slot]) => slot.value);

export function readAgain() {
  for (const slot of answers.values()) slot.head = null;
}

export function retryFailedReads() {
  const failed = [...answers.values()].filter((slot) => slot.problem?.passing);
  for (const slot of failed) slot.head = null;
  return failed.length > 0;
}
