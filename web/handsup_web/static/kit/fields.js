// Settings that are tapped, not typed.

import { h } from "./dom.js";
import { icon } from "./icons.js";

function field(label, help, controls) {
  return h("div.field", { key: label, role: "group", "aria-label": label },
    h("span", label), h("div.choices", controls), help && h("small.soft", help));
}

/** `choices` is a list of [value, words]. */
export function choice(label, value, choices, onChange, help) {
  return field(label, help, choices.map(([offered, words]) =>
    h("button", { "aria-pressed": offered === value, onclick: () => onChange(offered) }, words)));
}

export function toggle(label, value, onChange, help) {
  return choice(label, Boolean(value), [[true, "Yes"], [false, "No"]], onChange, help);
}

export function stepper(label, value, { min = 0, max = Infinity, step = 1, unit = "" }, onChange, help) {
  const nudge = (sign, word) => h("button", {
    "aria-label": `${label}: ${word}`,
    disabled: sign < 0 ? value <= min : value >= max,
    onclick: () => onChange(Math.min(max, Math.max(min, value + sign * step))),
  }, icon(sign < 0 ? "minus" : "plus"));
  return field(label, help, [nudge(-1, "less"), h("output", `${value} ${unit}`), nudge(1, "more")]);
}
