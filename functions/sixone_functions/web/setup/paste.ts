// A link or a key can be pasted to sign in. It is tried first, so a slip replaces no sign-in.

import { Problem, request } from "../core/api.js";
import { form } from "../ui/dialog.js";
import { textField, textIn } from "../ui/fields.js";

const VERBATIM = { autocapitalize: "none", spellcheck: "false" };

export const pasteForm = (enter: (campaign: string | null, key: string) => void) =>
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
      const link = new URLSearchParams(pasted.split("#")[1]);
      const key = link.get("key") ?? pasted;
      const campaign = link.get("campaign") ?? textIn(data, "campaign")?.toLowerCase().replace(/\s+/g, "-") ?? null;
      await tryKey(campaign, key);
      enter(campaign, key);
    },
  });

async function tryKey(campaign: string | null, key: string) {
  const path = campaign ? `v1/campaigns/${encodeURIComponent(campaign)}` : "v1/campaigns?limit=1";
  try {
    await request(path, { headers: { Authorization: `Bearer ${key}` } });
  } catch (problem) {
    if (!(problem instanceof Problem) || (problem as { status: number }).status !== 401) throw problem;
    throw new Problem(
      campaign
        ? `That key does not open the campaign ${campaign}. It may be revoked, or cut short. Ask for a new link.`
        : "That is not the admin key. For any other, paste its whole link, or also give the campaign's id.",
    );
  }
}
