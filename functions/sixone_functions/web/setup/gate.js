// Everything before a campaign is open: no key, an invitation, a refused key, and the admin's choice of campaign.

import { write } from "../core/act.js";
import { Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { session } from "../core/session.js";
import { fetched } from "../core/store.js";
import { auditPanel } from "../proof/page/audit.ts";
import { keptReceipt } from "../proof/page/memory.ts";
import { receiptText } from "../proof/receipts.ts";
import { form } from "../ui/dialog.js";
import { nameField } from "../ui/fields.js";
import { art, button, more, panel, quiet, row } from "../ui/parts.js";
import { otherSignIns } from "./account.ts";
import { currencyFields, currencyIn } from "./coins.ts";
import { openDevices } from "./devices.ts";
import { accept, enter, reload, signOut } from "./entering.ts";
import { pasteForm } from "./paste.ts";

const gate = (...children) =>
  h(
    "main.gate",
    { tabindex: -1 },
    h("header", art("leviathan"), h("h1", "Six and One"), h("p.motto", "An honest ledger for dishonest dice")),
    children,
  );

export const welcome = () =>
  gate(
    panel(
      "Come aboard",
      null,
      h("p", h("b", "Players: "), "point your phone's camera at the code that your GM shows you."),
      h(
        "p",
        h("b", "Game masters: "),
        "open the link that ",
        h("code", "make run"),
        " or ",
        h("code", "sixone serve"),
        " printed. For a new one, run ",
        h("code", "sixone sign-in"),
        ".",
      ),
      otherSignIns(null),
      pasteForm(),
    ),
  );

/** It takes a tap, because a chat program that draws a preview of the link may run the page. */
export const invited = ({ campaign, code }) =>
  gate(
    panel(
      campaign ? "You are invited" : "Sign in as the GM",
      null,
      form({
        fields: [
          h("p", "This link works once. It signs in the browser that you see this in, and no other."),
          campaign && quiet("If a chat app opened it, choose “Open in browser” there first."),
        ],
        submit: "Sign in on this device",
        run: async () => {
          await accept(campaign, code).catch((problem) => {
            const next = campaign
              ? "If somebody else used it, they can play as you, so tell the GM."
              : "`sixone sign-in` makes one, or `make sign-in` on AWS.";
            throw problem.status === 401 ? new Problem(`${problem.message} ${next}`) : problem;
          });
          reload();
        },
      }),
      otherSignIns(null),
    ),
  );

export const unreachable = (problem) => gate(h("p", problem.message), row(button("Try again", () => location.reload())));

export const waiting = (trouble) =>
  gate(
    h("p", { role: "status" }, trouble ? `${trouble.message} Trying again…` : "Laying the table…"),
    trouble?.status === 500 && auditPanel(),
  ); // the audit still runs on a log too damaged to show

export function shutOut(problem) {
  const receipt = keptReceipt();
  const admin = problem.status === 404; // any other key is told 401
  return gate(
    panel(
      "This link does not work",
      null,
      h(
        "p",
        admin
          ? "This ledger has no such campaign."
          : "Its key was revoked, or is for another ledger. Ask for a new link.",
      ),
      receipt &&
        !admin &&
        h("p", "An older backup may have been restored: a key vanishes with every entry that came after the backup."),
      receipt && [quiet("The last receipt that this device saw:"), h("code", receiptText(receipt))],
      row(
        admin
          ? button("Choose a campaign", () => enter(null, session.key))
          : button("Sign out", signOut),
      ),
      otherSignIns(session.key),
      pasteForm(),
    ),
  );
}

export function lobby() {
  const { value, problem } = fetched("v1/campaigns?archived=true", "campaigns");
  if (problem && !problem.passing) return shutOut(problem);
  if (problem) return unreachable(problem);
  if (!value) return waiting();
  const label = ({ id, name }) =>
    value.campaigns.some((other) => other.name === name && other.id !== id) ? `${name} (${id})` : name;
  const doors = (campaigns) =>
    h(
      "div.stack",
      campaigns.map((campaign) => button(h("bdi", label(campaign)), () => enter(campaign.id, session.key))),
    );
  const inPlay = value.campaigns.filter((campaign) => !campaign.archived);
  const archived = value.campaigns.filter((campaign) => campaign.archived);
  return gate(
    inPlay.length > 0 && panel("Carry on", null, doors(inPlay)),
    panel(
      "Begin a campaign",
      null,
      form({
        fields: [nameField("name", "Campaign name"), currencyFields()],
        submit: "Begin",
        run: async (data) => {
          const campaign = { name: data.get("name").trim(), ...currencyIn(data) };
          const made = await write("v1/campaigns", campaign);
          enter(made.campaign.id, session.key);
        },
      }),
    ),
    archived.length > 0 && more(`Archived campaigns (${archived.length})`, doors(archived)),
    row(button("Your devices", openDevices)),
  );
}
