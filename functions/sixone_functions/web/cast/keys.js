// Every key of the campaign: making, labelling and revoking them.

import { write } from "../core/act.js";
import { Problem } from "../core/api.js";
import { call } from "../core/call.ts";
import { h } from "../core/dom.js";
import { session } from "../core/session.js";
import { describedName } from "../core/standing.ts";
import { cast, isGm, fetched, store } from "../core/store.js";
import { openAction } from "../forms/action.ts";
import { ROLES } from "../setup/account.ts";
import { openDevices } from "../setup/devices.ts";
import { linkTo } from "../setup/links.ts";
import { openDialog, openForm } from "../ui/dialog.js";
import { checksField, playerOptions, radioField, textField, textIn, when } from "../ui/fields.js";
import { clock, items, lines, minor, more, once, panel, primary, quiet, tag } from "../ui/parts.js";
import { copyable } from "../ui/sharing.js";
import { issue, showInvitation, showLink } from "./invite.js";

const POWERS = {
  player: "Acts for its characters, and sees their secrets.",
  gm: "Does everything, and sees every secret.",
  reader: "Only watches. Good for a shared screen.",
  bot: "Acts for players, but sees no secrets and makes no coin unless it is granted rewards.",
};

const GRANTS = [
  ["tables", "Tables", "Opens and runs games."],
  ["enrol", "Enrol", "Adds and links characters."],
  ["rewards", "Rewards", "Pays from the world."],
];

export const keysPanel = () =>
  panel(
    "Keys",
    isGm() && primary("Make a key", openNewKey),
    once(fetched("/keys", "keys"), ({ keys, invitations, admin, discord }) =>
      items([adminRow(admin), ...(discord ? [discordRow(discord)] : []), ...keys.map(keyRow), ...invitations.map(invitationRow)]),
    ),
    quiet("If a phone is lost, revoke its key, and invite the player again."),
  );

const adminRow = ({ note, replacing }) => [
  [
    h(
      "p.row",
      h("bdi.name", "Admin key"),
      tag(ROLES.gm),
    ),
    h("small", note),
    more("How to replace it", lines(replacing)),
  ],
  store.overview.caller.key === "admin" && minor("Your devices", openDevices),
];

const discordRow = ({ note }) => [
  [h("p.row", h("bdi.name", "Discord")), h("small", note)],
  minor("Unbind…", () =>
    openForm("Unbind Discord?", {
      fields: h("p", "Its commands and buttons stop working at once. Characters keep their links, for a later setup."),
      submit: "Unbind",
      danger: true,
      run: () => write("/keys/discord/revoke"),
    }),
  ),
];

const made = (time) => `${new Date(time).toLocaleDateString([], { dateStyle: "medium" })}, ${clock(time)}`;

const heldBy = (key) =>
  key.invitation ? ["It is on an invited device", key.device && [": ", h("bdi", key.device)], "."] : "Anyone with its link can use it.";

const invitationRow = ({ id, label, players, role, expires }) => [
  [
    h("p.row", h("bdi.name", label || players.map(describedName).join(", ") || "No label"), tag(ROLES[role]), tag("Invited")),
    h("small", `Nobody has used this invitation yet. It expires ${made(expires)}.`),
  ],
  minor("Withdraw", () => call("withdraw_invitation", { invitation: id }), { "aria-label": `Withdraw invitation ${id}` }),
];

function keyRow(key) {
  const holders = key.players.map(describedName).join(", ");
  const own = key.id === store.overview.caller.key;
  return [
    [
      h(
        "p.row",
        h("bdi.name", key.label || holders || (key.note ? "Spare key" : "No label")),
        tag(ROLES[key.role]),
        key.grants?.map((grant) => tag(grant)),
        own && tag("This device", "gold"),
      ),
      h("small", `Key ${key.id}`, key.label && holders && `, for ${holders}`, `. Made ${made(key.issued)}. `, key.note ?? heldBy(key)),
    ],
    isGm() && minor("Label…", () => openLabel(key), { "aria-label": `Label key ${key.id}` }),
    minor("Revoke…", () => openRevoke(key, own), { "aria-label": `Revoke key ${key.id}` }),
  ];
}

function openNewKey() {
  openForm("Make a key", {
    fields: [
      radioField(
        "role",
        "Role",
        Object.entries(POWERS).map(([role, powers]) => [role, ROLES[role], powers]),
      ),
      when("role", "player", checksField("players", "Characters", playerOptions(cast()))),
      when("role", "bot", checksField("players", "Characters, or none for all of them", playerOptions(cast()))),
      when("role", "bot", checksField("grants", "Grants", GRANTS)),
      textField("label", "Label", { hint: "Everyone can read labels in the log." }),
    ],
    submit: "Make the key",
    run: async (data) => {
      const [role, players] = [data.get("role"), data.getAll("players")];
      if (role === "player" && !players.length) throw new Problem("Tick at least one character.");
      const body = { role, players, grants: data.getAll("grants"), label: textIn(data, "label") };
      if (role === "player" || role === "gm") return showInvitation("The invitation", await issue("invite", body), POWERS[role]);
      const issued = await issue("issue_key", body);
      const warning = `${POWERS[role]} It is shown only this once.`;
      const where = [" The campaign's id is ", h("code", session.campaign), "."];
      if (role === "bot") openDialog("The new key", quiet(warning, where), copyable("Key", issued.key, "Copy the key"));
      else await showLink("The new key", linkTo({ key: issued.key }), issued.key_id, warning);
    },
  });
}

const openLabel = (key) =>
  openAction("label_key", {
    title: `Label key ${key.id}`,
    fixed: { key: key.id },
    fields: { label: { value: key.label } },
  });

const openRevoke = (key, own) =>
  openForm(`Revoke key ${key.id}?`, {
    fields: h(
      "p",
      own
        ? "This is the key that you are using, so you will be signed out."
        : "It stops working at once, on every device. This cannot be undone.",
      key.role === "gm" && " Whoever has the admin key, or signed in with a link that the server printed, is still a GM.",
    ),
    submit: "Revoke",
    danger: true,
    run: () => write(`/keys/${key.id}/revoke`),
  });
