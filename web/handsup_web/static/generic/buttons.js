// A button for each action, and the form for one that has fields to fill in.

import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { confirm, sheet } from "../kit/overlays.js";
import { control, playerButtons, problemWith, takesAnyName } from "./controls.js";
import { inWords } from "./facts.js";

/**
 * @typedef {object} Form
 * @property {string} do
 * @property {string} label
 * @property {string | null} help
 * @property {boolean} aside
 * @property {string | null} asks_first
 * @property {import("./controls.js").Field[]} fields
 */

export const listsActions = (view) => Array.isArray(view.actions);

/** A view that lists no actions leaves them all on, and the rules refuse what they must. */
export const isOn = (view, verb) => (listsActions(view) ? view.actions.includes(verb) : !view.winners.length);

/** @param {import("./controls.js").Field} field */
function firstValue(field) {
  if (!field.required) return field.default;
  return field.many ? [] : field.kind === "switch" && !field.nullable ? false : field.kind === "text" ? "" : null;
}

/**
 * The field as the view's `offers` narrow it, if they do.
 * @param {import("./controls.js").Field} field
 * @returns {import("./controls.js").Field}
 */
function narrowed(field, offered) {
  if (!Array.isArray(offered)) return field;
  if (field.kind === "player") return { ...field, among: offered };
  const named = new Map(field.choices);
  return { ...field, kind: "choice", choices: offered.map((value) => [value, named.get(value) ?? inWords(value)]) };
}

/** @param {import("./controls.js").Field} field */
const hasNoChoice = (field) => field.required && !field.many && !field.nullable && (field.among ?? field.choices)?.length === 0;

/** @param {Form} form */
async function sendAction(form, fields, ctx) {
  if (form.asks_first && !(await confirm(form.label, form.asks_first, "Yes"))) return null;
  return ctx.act({ do: form.do, ...fields });
}

/**
 * @param {Form} form
 * @param {Form["fields"]} fields Those to ask for.
 */
function openForm(form, fields, given, ctx) {
  const values = Object.fromEntries(fields.map((field) => [field.name, firstValue(field)]));
  const { match } = ctx.view;
  const [first] = fields;
  const isPick = fields.length === 1 && !first.many && (first.kind === "player" || first.kind === "choice");
  let isTyping = false;

  const { element } = sheet(form.label, ({ close, redraw }) => {
    const { view } = ctx;
    if (view.match !== match) queueMicrotask(close);
    const send = async () => {
      const changed = fields.filter((field) => field.required || values[field.name] !== field.default);
      const filled = Object.fromEntries(changed.map(({ name }) => [name, values[name]]));
      // A refusal leaves the form open, with all that was typed.
      if (await sendAction(form, { ...given, ...filled }, ctx)) close();
    };
    const set = (field) => (value) => {
      values[field.name] = value;
      redraw();
    };
    const sendWith = (value) => {
      values[first.name] = value;
      send();
    };
    const help = form.help && h("p.soft", form.help);
    if (isPick && first.required && !first.nullable && !isTyping) {
      const type = () => {
        isTyping = true;
        redraw();
      };
      return [help, first.kind === "choice" ? control(first, null, sendWith, []) : [
        playerButtons(first, null, sendWith, view.players || []),
        takesAnyName(first) && h("div.row.end", h("button.quiet", { onclick: type }, "Another name…")),
      ]];
    }
    const problem = fields.map((field) => problemWith(field, values[field.name])).find(Boolean);
    const onsubmit = (event) => {
      event.preventDefault();
      if (!problem) send();
    };
    return h("form.stack", { onsubmit }, help,
      fields.map((field) => control(field, values[field.name], set(field), view.players || [])),
      h("div.row.end", h("p.grow.soft", { role: "status" }, problem),
        h("button.primary", { type: "submit", disabled: Boolean(problem) }, form.label)));
  });
  if (first.kind === "text") element.querySelector("input")?.focus();
}

/**
 * One tap sends an action that needs nothing more. Its optional fields are behind a second button.
 * @param {Form} form
 * @param {Record<string, any>} given The fields that this page fills in itself.
 */
export function actionButton(form, given, view, ctx) {
  const fields = form.fields.filter(({ name }) => !(name in given))
    .map((field) => narrowed(field, view.offers?.[form.do]?.[field.name]));
  const asks = fields.some((field) => field.required);
  const disabled = !isOn(view, form.do) || fields.some(hasNoChoice);
  const open = () => openForm(form, fields, given, ctx);
  // The referee enters a press only for someone whose pad did not.
  const isRare = form.asks_first || isCounter(form) || (form.aside && ctx.role === "referee");
  const look = isRare ? "quiet" : listsActions(view) && !disabled && "primary";
  return h("div.g-action", { key: form.do },
    h("button.grow", { class: look, disabled, title: form.help, onclick: asks ? open : () => sendAction(form, given, ctx) },
      form.label, asks && "…"),
    !asks && fields.length > 0 &&
      h("button.quiet", { "aria-label": `${form.label}, with details`, disabled, onclick: open }, icon("sliders")));
}

/**
 * Whether the action is a whole `change` to one `player`, which suits a counter beside each score.
 * @param {Form} form
 */
export const isCounter = ({ fields, asks_first: question }) => !question &&
  String(fields.map(({ name, kind }) => `${name} ${kind}`).sort()) === "change whole,player player";

/** @param {Form} form */
export function counter(form, player, view, ctx) {
  const { min = -1, max = 1 } = /** @type {import("./controls.js").Field} */ (form.fields.find(({ name }) => name === "change"));
  return [-1, 1].map((change) => h("button.quiet.round", {
    "aria-label": `${form.label}: ${player} ${change < 0 ? "less" : "more"}`,
    disabled: !isOn(view, form.do) || change < min || change > max,
    onclick: () => ctx.act({ do: form.do, player, change }),
  }, icon(change < 0 ? "minus" : "plus")));
}
