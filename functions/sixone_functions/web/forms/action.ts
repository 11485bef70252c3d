// One form serves any action: it asks for the declared fields, shows what would happen, and sends them.

import type { FundView, Preview, Tried } from "@api";
import { readFunds } from "../books/accounts.ts";
import { ask, record, withPreview } from "../books/previews.ts";
import { Problem } from "../core/api.js";
import { call } from "../core/call.ts";
import type { Input } from "../core/routes.ts";
import { isMine } from "../core/store.js";
import FORMS from "../generated/forms.json";
import { openForm } from "../ui/dialog.js";
import { type Asking, type Declared, type Field, KINDS } from "./fields.ts";

export type Action = Tried["action"];

export type Options<Body> = {
  title?: unknown;
  /** This goes above the fields. */
  intro?: unknown;
  /** These are sent, and not asked for. */
  fixed?: Partial<Body>;
  /** Only these are asked for, with any that are required. Without it, the form asks for all that it can. */
  fields?: { [Name in keyof Body]?: Asking<Body[Name]> };
  /** This is for a question that is no single field. */
  extra?: { fields?: unknown; read(data: FormData): Partial<Body> | Promise<Partial<Body>> };
  submit?: string;
  /** It harms somebody, or is hard to take back. An action that is declared to ask first always is. */
  danger?: boolean;
  /** By default there is one if the form asks for an amount, or the action is declared to ask first. */
  preview?: boolean;
  /** This draws the preview, in place of the usual lines. */
  outcome?(preview: Preview, funds: FundView[]): HTMLElement;
  /** The key may not do the action, so the form asks whoever may. */
  asking?: boolean;
  /** By default the action is done or asked for, and a notice says so. */
  send?(body: Body): Promise<unknown>;
};

export const ASK = "Ask for this";
const PEOPLE = ["player", "account"];
const UNWRITTEN_NOTE = "…";

export async function openAction<Name extends Action>(action: Name, options: Options<Input<Name>> = {}) {
  const { label, asks_first: asksFirst, fields: declared } = FORMS[action];
  const { title = label, intro, fixed, extra, asking, submit = asking ? ASK : label } = options;
  const { send = (body) => (asking ? ask(action, body) : record(action, body)) } = options;
  const danger = asksFirst || options.danger;
  const fields = askedOf(declared, options).map((field) => (danger ? withoutVictim(field) : field));
  const previewed = !asking && (options.preview ?? (asksFirst || fields.some(({ kind }) => kind === "amount")));
  const funds = previewed || fields.some(({ kind }) => kind === "account") ? await readFunds() : [];

  const bodyIn = async (data: FormData) => {
    const read = fields.map(async (field) => [field.name, await KINDS[field.kind]?.read(field, data)]);
    return { ...Object.fromEntries(await Promise.all(read)), ...(await extra?.read(data)), ...fixed };
  };
  // A browser cannot insist on one of several boxes.
  const lacking = (body: Record<string, unknown>) =>
    fields.find(({ name, required }) => required && body[name] === undefined);
  const preview = async (data: FormData) => {
    // People want to see what would happen before they write down why.
    for (const { name, kind, required } of fields)
      if (kind === "note" && required && !String(data.get(name)).trim()) data.set(name, UNWRITTEN_NOTE);
    const body = await bodyIn(data);
    return lacking(body) ? null : call("preview_action", { action, body });
  };
  const drawn = [fields.map((field) => KINDS[field.kind]?.draw(field, funds)), extra?.fields];
  const notes = fields.flatMap(({ name, kind }) => (kind === "note" ? [name] : []));
  openForm(title, {
    fields: [
      intro,
      previewed ? withPreview(drawn, funds, preview, { notes, mustBeSeen: asksFirst, draw: options.outcome }) : drawn,
    ],
    submit,
    danger,
    run: async (data: FormData) => {
      const body = await bodyIn(data);
      const missing = lacking(body);
      if (missing) throw new Problem(missing.many ? "Tick at least one." : "Fill in at least one.");
      await send(body);
    },
  });
}

function askedOf<Body>(declared: Declared[], { fixed = {}, fields }: Options<Body>): Field[] {
  return declared.flatMap((field) => {
    const asking = fields?.[field.name as keyof Body];
    if (field.name in fixed || (fields && !asking && !field.required)) return [];
    if (KINDS[field.kind]) return [{ ...field, ...asking }];
    if (field.required) throw new Error(`No form can ask for ${field.name}, so it must be fixed.`);
    return [];
  });
}

/** Where a slip would harm somebody, only the user's own character can start out chosen. */
const withoutVictim = (field: Field): Field =>
  PEOPLE.includes(field.kind) && !isMine(field.value) ? { ...field, value: undefined } : field;
