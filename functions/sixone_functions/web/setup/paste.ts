// A link or a key can be pasted to sign in.

import { Problem } from "../core/api.js";
import { form } from "../ui/dialog.js";
import { textField, textIn } from "../ui/fields.js";
import { accept, admit, reload, statusOf } from "./entering.ts";
import { linkIn } from "./links.ts";

const VERBATIM = { autocapitalize: "none", spellcheck: "false" };

export const pasteForm = () =>
  form({
    fields: [
      textField("pasted", "Or paste a link or a key", { required: true, maxlength: null, ...VERBATIM }),
      textField("campaign", "Campaign id", { hint: "A link and the admin key need none.", ...VERBATIM }),
    ],
    submit: "Sign in",
    run: async (data: FormData) => {
      // Chat programs wrap a link in brackets, and slip invisible characters into it.
      const pasted = String(data.get("pasted"))
        .replace(/[^ -~]/g, "")
        .trim()
        .replace(/^[<"'`]|[>"'`]$/g, "");
      const link = linkIn(pasted);
      const campaign = link?.campaign ?? textIn(data, "campaign")?.toLowerCase().replace(/\s+/g, "-") ?? null;
      await (link?.code ? accept(link.campaign, link.code) : tryKey(campaign, link?.key ?? pasted));
      reload();
    },
  });

async function tryKey(campaign: string | null, key: string) {
  try {
    await admit(campaign, key);
  } catch (problem) {
    if (statusOf(problem) !== 401) throw problem;
    throw new Problem(
      campaign
        ? `That key does not open the campaign ${campaign}. It may be revoked, or cut short. Ask for a new link.`
        : "That is not the admin key. For any other, paste its whole link, or also give the campaign's id.",
    );
  }
}
