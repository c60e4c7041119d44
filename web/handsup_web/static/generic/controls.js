// The control for one field of an action or of the options. The hub's side is handsup/games/forms.py.

import { h } from "../kit/dom.js";
import { choice, toggle } from "../kit/fields.js";
import { icon } from "../kit/icons.js";
import { fittedName } from "../kit/names.js";
import { portrait } from "../kit/portrait.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string | null} help
 * @property {"player" | "choice" | "switch" | "whole" | "number" | "text" | "json"} kind
 * @property {boolean} many
 * @property {boolean} required
 * @property {boolean} nullable
 * @property {any} default
 * @property {[any, string][]} [choices]
 * @property {string[]} [among] The only players on offer.
 * @property {number} [min]
 * @property {number} [max]
 */

/** By field: what was last typed, and the value that it gave. "1." must not turn into "1". */
const typed = new WeakMap();

const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const limits = ({ min = -Infinity, max = Infinity }) => [min, max];

/**
 * Why this value cannot be sent, or null. Text that reads as no value is held as `{unread}`.
 * @param {Field} field
 */
export function problemWith(field, value) {
  const [min, max] = limits(field);
  const isNumeric = field.kind === "whole" || field.kind === "number";
  if (!field.required && value === field.default) return null;
  if (value === undefined || value === null) return field.nullable || field.kind === "json" ? null : `Fill in “${field.label}”.`;
  if (field.kind === "json" && value.unread) return `“${field.label}” must be JSON, such as [1, 2] or {"a": 1}.`;
  if (isNumeric && (typeof value !== "number" || (field.kind === "whole" && value % 1))) {
    return `“${field.label}” must be a ${field.kind === "whole" ? "whole " : ""}number.`;
  }
  if (isNumeric && value < min) return `“${field.label}” must be at least ${min}.`;
  return isNumeric && value > max ? `“${field.label}” must be at most ${max}.` : null;
}

function readJson(text) {
  try {
    return JSON.parse(text.replace(/[“”]/g, '"'));
  } catch {
    // A date or a word needs no quotes.
    return /^[[{"“]/.test(text.trim()) ? { unread: text } : text.trim();
  }
}

function readNumber(text) {
  // A comma is a decimal mark on many keypads, but "1,000" could be either.
  const number = Number(text.replace("−", "-").replace(/,(?!\d{3}\s*$)/, "."));
  return Number.isFinite(number) ? number : { unread: text };
}

/** @param {Field} field */
function box(field, value, onChange, read, write, props = {}) {
  const last = typed.get(field);
  const oninput = ({ target: { value: text } }) => {
    const given = text.trim() || (field.kind === "text" && !field.nullable) ? read(text) : null;
    typed.set(field, { text, given });
    onChange(given);
  };
  const written = value === undefined || value === null ? "" : value.unread || write(value);
  return h("input", {
    "aria-label": field.label, autocomplete: "off", oninput, ...props,
    value: last && isSame(last.given, value) ? last.text : written,
  });
}

/** @param {Field} field */
function group(field, ...controls) {
  return h("div.field", { key: field.name, role: "group", "aria-label": field.label },
    h("span", field.label), controls, field.help && h("small.soft", field.help));
}

/** @param {Field} field */
function number(field, value, onChange) {
  const [min, max] = limits(field);
  const now = typeof value === "number" ? value : 0;
  const nudge = (sign, word) => h("button", {
    "aria-label": `${field.label}: ${word}`,
    rapid: true,
    disabled: value === (sign < 0 ? min : max),
    onclick: () => onChange(Math.min(max, Math.max(min, Number((now + sign).toPrecision(15))))),
  }, icon(sign < 0 ? "minus" : "plus"));
  // An iPhone's number pads have no minus sign.
  const inputmode = min < 0 ? "text" : field.kind === "whole" ? "numeric" : "decimal";
  return group(field, h("div.g-number", nudge(-1, "less"), box(field, value, onChange, readNumber, String, { inputmode }), nudge(1, "more")));
}

/** @param {Field} field */
function picker(field, value, onChange, offered) {
  const chosen = field.many ? value || [] : [value];
  const pick = (one) => {
    if (field.many) onChange(chosen.includes(one) ? chosen.filter((other) => other !== one) : [...chosen, one]);
    else onChange(one === value && field.nullable ? null : one);
  };
  return offered.map(([one, words]) => h("button", { "aria-pressed": chosen.includes(one), onclick: () => pick(one) }, words));
}

/**
 * A name may be that of someone who is not seated yet.
 * @param {Field} field
 */
export const takesAnyName = (field) => !field.many && !field.among && field.name !== "by";

/**
 * A button for each player.
 * @param {Field} field
 * @param {string[]} players
 */
export function playerButtons(field, value, onChange, players) {
  // A house rule may still name somebody from an earlier match.
  const offered = new Set([...(field.among || players), ...((field.many && value) || [])]);
  return h("div.g-players", picker(field, value, onChange, [...offered].map((name) => [name, [portrait(name), fittedName(name, players)]])));
}

/**
 * @param {Field} field
 * @param {any} value
 * @param {(value: any) => void} onChange
 * @param {string[]} players
 */
export function control(field, value, onChange, players) {
  const { label, help } = field;
  switch (field.kind) {
    case "player": {
      const other = takesAnyName(field) && box(field, players.includes(value) ? null : value, onChange, String, String,
        { "aria-label": `${label}: another name`, placeholder: "Another name" });
      return group(field, playerButtons(field, value, onChange, players), other);
    }
    case "choice":
      return group(field, h("div.choices", picker(field, value, onChange, field.choices)));
    case "switch":
      return field.nullable
        ? choice(label, value, [[true, "Yes"], [false, "No"], [null, "Not set"]], onChange, help)
        : toggle(label, value, onChange, help);
    case "whole":
    case "number":
      return number(field, value, onChange);
    case "text":
      return group(field, box(field, value, onChange, String, String));
    default:
      return group(field, box(field, value, onChange, readJson, JSON.stringify, { placeholder: "JSON", autocapitalize: "off" }));
  }
}
