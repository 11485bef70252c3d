// Everything before a campaign is open: no key, a refused key, and the admin's choice of campaign.

import { write } from "../core/act.js";
import { h } from "../core/dom.js";
import { session, signIn } from "../core/session.js";
import { fetched } from "../core/store.js";
import { auditPanel } from "../proof/page/audit.ts";
import { keptReceipt } from "../proof/page/memory.ts";
import { receiptText } from "../proof/receipts.ts";
import { form } from "../ui/dialog.js";
import { nameField } from "../ui/fields.js";
import { art, button, more, panel, quiet, row } from "../ui/parts.js";
import { currencyFields, currencyIn } from "./coins.ts";
import { pasteForm } from "./paste.ts";

export function enter(campaign, key) {
  signIn(campaign, key);
  history.replaceState(null, "", location.pathname);
  location.reload();
}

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
        " printed.",
      ),
      pasteForm(enter),
    ),
  );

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
          : button("Sign out", () => enter(null, null)),
      ),
      pasteForm(enter),
    ),
  );
}

export function lobby() {
  const { value, problem } = fetched("v1/campaigns?archived=true", "campaigns");
  if (problem && !problem.passing) return shutOut(problem);
  if (problem) return gate(h("p", problem.message), row(button("Try again", () => location.reload())));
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
  );
}
