// Set-up's house rules, for a game with no options.js.

import { control, problemWith } from "./controls.js";

/** @param {{options: import("./controls.js").Field[]}} forms */
export function pageFor({ options: fields }) {
  if (!fields.length) return {};
  return {
    render: (options, form) => fields.map((field) =>
      control(field, options[field.name], (value) => form.set({ [field.name]: value }), form.players)),
    problem: (options) => fields.map((field) => problemWith(field, options[field.name])).find(Boolean),
  };
}
