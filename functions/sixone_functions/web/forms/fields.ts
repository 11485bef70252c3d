// There is one way to ask for each kind of field, and to read it back.

import type { FundView } from "@api";
import { accountChoices, accountField, type Choice, characters } from "../books/accounts.ts";
import { coin, readAmount, readPurse } from "../core/coin.js";
import { h } from "../core/dom.js";
import { describedName, isDead, optionsFor } from "../core/standing.ts";
import { capital } from "../table/kinds.ts";
import {
  amountField,
  checkField,
  checksField,
  numberField,
  numberIn,
  pickField,
  selectField,
  textField,
  textIn,
} from "../ui/fields.js";

/** This is a field as generated/forms.json has it. */
export type Declared = {
  name: string;
  kind: string;
  label: string;
  about?: string;
  required?: boolean;
  many?: boolean;
  choices?: string[];
  most?: number;
};

/** A form can say this much about a field. */
export type Asking<Value> = {
  label?: string;
  /** This goes under it, as a hint. */
  about?: string;
  required?: boolean;
  /** It starts with this, which can be changed. */
  value?: Value;
  /** Only these accounts or characters are offered. */
  among?: string[];
};

export type Field = Declared & Asking<unknown>;
type Kind = { draw(field: Field, funds: FundView[]): unknown; read(field: Field, data: FormData): unknown };

const NOT_BLANK = ".*\\S.*";

const text: Kind = {
  draw: ({ name, label, about, required, most, value }) =>
    textField(name, label, { hint: about, required, pattern: required && NOT_BLANK, maxlength: most, value }),
  read: ({ name }, data) => textIn(data, name),
};

const number: Kind = {
  draw: ({ name, label, about, required, value }) =>
    numberField(name, label, undefined, undefined, { required, value, hint: about }),
  read: ({ name }, data) => numberIn(data, name),
};

const amount: Kind = {
  draw: ({ name, label, about, required = false, value }) =>
    amountField(name, label, { required, value: value ? coin(value) : undefined, ...(about && { hint: about }) }),
  read: ({ name, required }, data) => textIn(data, name) && (required ? readAmount : readPurse)(data.get(name)),
};

const switched: Kind = {
  draw: ({ name, label, about, value }) => checkField(name, label, value, about),
  // A box that starts empty and stays so changes nothing.
  read: ({ name, value }, data) => data.has(name) || (value === undefined ? undefined : false),
};

/** Nothing is picked for the user, unless the form gives a `value`. */
const picked = (optionsOf: (field: Field, funds: FundView[]) => Choice[]): Kind => ({
  draw(field, funds) {
    const { name, label, required, many, value } = field;
    const options = optionsOf(field, funds);
    if (many) return h("div.several", checksField(name, label, options, value));
    return required ? pickField(name, label, options, value) : selectField(name, label, [["", "—"], ...options], value);
  },
  read: ({ name, many, value }, data) => (many && (data.has(name) || value) ? data.getAll(name) : textIn(data, name)),
});

const living = () => characters().flatMap(({ id }) => (isDead(id) ? [] : [id]));
const accounts = ({ among }: Field, funds: FundView[]) => accountChoices(funds, (id) => among?.includes(id) ?? true);
const anyAccounts = picked((field, funds) => accounts(field, funds).flatMap(([, choices]) => choices));

const account: Kind = {
  draw: (field, funds) =>
    field.required && !field.many
      ? accountField(field.name, field.label, accounts(field, funds), field.value as string | undefined)
      : anyAccounts.draw(field, funds),
  read: anyAccounts.read,
};

const shares: Kind = {
  draw: ({ name, label, among = living() }) =>
    h(
      "fieldset",
      h("legend", label),
      among.map((id) => amountField(`${name} ${id}`, describedName(id), { required: false, hint: null })),
    ),
  async read({ name, among = living() }, data) {
    const typed = among.filter((id) => textIn(data, `${name} ${id}`));
    const read = await Promise.all(typed.map(async (id) => [id, await readPurse(data.get(`${name} ${id}`))]));
    return read.length ? Object.fromEntries(read) : undefined;
  },
};

/** A field of any other kind, such as the game or its stage, is fixed by whoever opens the form. */
export const KINDS: Record<string, Kind | undefined> = {
  text,
  note: text,
  number,
  amount,
  switch: switched,
  choice: picked(({ choices = [] }) => choices.map((choice) => [choice, capital(choice.replaceAll("_", " "))])),
  player: picked(({ among = living() }) => optionsFor(among)),
  account,
  shares,
};
