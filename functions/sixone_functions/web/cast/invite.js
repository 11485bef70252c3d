// Handing out links and QR codes.

import { Problem } from "../core/api.js";
import { call } from "../core/call.ts";
import { h } from "../core/dom.js";
import { onLoopback, session } from "../core/session.js";
import { activeCast } from "../core/store.js";
import { linkTo } from "../setup/links.ts";
import { openDialog } from "../ui/dialog.js";
import { button, quiet, row, who } from "../ui/parts.js";
import { copyable } from "../ui/sharing.js";

const invited = new Map(); // so that showing a code again does not make another invitation

const guests = () =>
  activeCast()
    .filter((player) => !player.npc)
    .map((player) => player.id);

const howToOpenUp = () =>
  quiet(
    "Links from this window work on this computer only. For phones, start the server again with ",
    h("code", "sixone serve --lan"),
    " or ",
    h("code", "make run ARGS=--lan"),
    ", and invite from the link that it prints. Nothing is lost by restarting.",
  );

export function openInvitations() {
  openDialog(
    "Invite players",
    onLoopback() ? howToOpenUp() : quiet("Each player gets a code of their own, to point their phone at."),
    h(
      "div.stack",
      guests().map((player) => button(who(player), () => invite(player))),
    ),
  );
}

export async function invite(player) {
  if (!(await isUnused(invited.get(player)))) invited.set(player, await issue("invite", { role: "player", player }));
  const next = guests()[guests().indexOf(player) + 1];
  await showInvitation(
    ["For ", who(player), " alone"],
    invited.get(player),
    "Whoever uses it plays as them, and sees their secrets.",
    next && row(button(h("span", "Next: ", who(next)), () => invite(next))),
  );
}

/** `operation` makes a key or an invitation. */
export async function issue(operation, body) {
  const made = await call(operation, body);
  if (!made.key && !made.code)
    throw new Problem(
      `${made.key_id ?? made.invitation_id} was made, but its secret was lost on the way. End it under Cast, Keys, and make another.`,
    );
  return made;
}

/** The ledger is asked, since it may have been used, or withdrawn from another device. */
async function isUnused(made) {
  return Boolean(made) && (await call("list_keys", { limit: 1 })).invitations.some(({ id }) => id === made.invitation_id);
}

/** A code that is on the screen goes once it is of no use. */
export function withdrawSpentCode(events) {
  const shown = document.querySelector("dialog [data-shows]");
  const id = shown?.dataset.shows;
  if (!id) return;
  const used = events.find((event) => event.type === "key_issued" && event.key.invitation === id);
  const ended = events.some((event) => (event.type === "key_revoked" ? event.key : event.invitation) === id);
  if (used) shown.replaceChildren(h("p", { role: "status" }, h("bdi", used.key.device ?? "A device"), " has signed in."));
  else if (ended) shown.replaceChildren(h("p", { role: "status" }, "This link was revoked, and does not work any more."));
}

export const showInvitation = (title, { code, invitation_id }, warning, ...rest) =>
  showLink(title, linkTo({ code }), invitation_id, `It works once, within 7 days. ${warning}`, rest);

export async function showLink(title, link, id, warning, ...rest) {
  // A link is shown once, so it must not be lost to a failure here.
  const code = session.campaign && !onLoopback() && (await call("draw_qr_code", { link }).catch(() => null));
  openDialog(
    title,
    h(
      "div.stack",
      { "data-shows": id },
      code && h("img.qr", { src: code.image, alt: "QR code of the link below" }),
      quiet(warning),
      onLoopback() && h("p", h("a", { href: link, target: "_blank", rel: "noopener" }, "Open it in a new window")),
      copyable("Link", link, "Copy the link", 3),
    ),
    rest,
    onLoopback() && howToOpenUp(),
  );
}
