// Labelled form controls, and the way to read them back.

import { amountHint } from "../core/coin.js";
import { h } from "../core/dom.js";
import { optionsFor } from "../core/standing.ts";

const MAX_NAME = 200;
const MAX_NOTE = 1000;

export const field = (label, control, hint) => h("label.field", h("span", label), control, hint && h("small", hint));

export const textField = (name, label, { hint, ...attributes } = {}) =>
  field(label, h("input", { name, maxlength: MAX_NAME, ...attributes }), hint);

export const nameField = (name, label, attributes) =>
  textField(name, label, { required: true, pattern: ".*\\S.*", ...attributes });

export const noteField = (name, label, attributes) => textField(name, label, { maxlength: MAX_NOTE, ...attributes });

export const numberField = (name, label, min, max, { hint, ...attributes } = {}) =>
  field(label, h("input", { name, type: "number", min, max, step: 1, ...attributes }), hint);

export const amountField = (name, label, attributes) =>
  textField(name, label, {
    required: true,
    autocapitalize: "none",
    spellcheck: "false",
    hint: amountHint(),
    ...attributes,
  });

/** Here and below, `options` are [value, label] pairs. */
export function selectField(name, label, options, chosen) {
  const living = options.filter((option) => !option.dead);
  const usual = living.find(([value]) => value === chosen) ?? living[0];
  return field(
    label,
    h(
      "select",
      { name, required: !usual },
      !usual && h("option", { value: "" }, "Choose…"),
      options.map((option) => h("option", { value: option[0], selected: option === usual }, option[1])),
    ),
  );
}

/** A choice that falls on somebody is never made for the user. Only `chosen`, if given, starts selected. */
export const pickField = (name, label, options, chosen) =>
  field(
    label,
    h(
      "select",
      { name, required: true },
      !options.some(([value]) => value === chosen) && h("option", { value: "" }, "Choose…"),
      options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
    ),
  );

export const playerOptions = (players) => optionsFor(players.map((player) => player.id ?? player));

const choice = (attributes, label, hint) =>
  h("label.choice", h("input", attributes), h("span", h("bdi", label), hint && h("small", hint)));

export const checkField = (name, label, checked, hint) => choice({ type: "checkbox", name, checked }, label, hint);

export const radioField = (name, legend, options, chosen = options[0][0]) =>
  h(
    "fieldset.choices",
    h("legend", legend),
    options.map(([value, label, hint]) =>
      choice({ type: "radio", name, value, required: true, checked: value === chosen }, label, hint),
    ),
  );

export const checksField = (name, legend, options, chosen = []) =>
  h(
    "fieldset.choices.many",
    h("legend", legend),
    options.map(([value, label, hint]) =>
      choice({ type: "checkbox", name, value, checked: chosen.includes(value) }, label, hint),
    ),
  );

export const sideBySide = (...fields) => h("div.side-by-side", fields);

/** Fields that show, and count, only while the field `name` has this value. */
export const when = (name, value, ...fields) => h("fieldset", { "data-when": name, "data-is": value }, fields);

// Undefined for a blank, which leaves it out of the request.
export const textIn = (data, name) => data.get(name)?.trim() || undefined;
export const numberIn = (data, name) => (textIn(data, name) === undefined ? undefined : Number(data.get(name)));
