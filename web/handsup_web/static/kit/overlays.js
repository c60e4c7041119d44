// Things that float over a page, and so never move anything in it.

import { icon } from "./icons.js";
import { h, patch } from "./dom.js";

const TOAST_MS = 5000;
const banners = new Map();
const sheets = new Set();
const notices = Object.assign(document.createElement("div"), { className: "notices" });
let toasted = null;
let toastTimer;
let areConfined = false;

notices.setAttribute("role", "status");
document.body.append(notices);

const offer = (choice) => choice && h("button", { onclick: choice.onclick }, choice.label);

function drawNotices() {
  // An open dialog is above everything outside it.
  const host = sheets.size ? [...sheets].pop().element : document.body;
  if (notices.parentNode !== host) host.append(notices);
  patch(notices, [
    [...banners].map(([key, { text, choice }]) => h("p.banner", { key }, icon("warning"), text, offer(choice))),
    toasted && h("p.toast", { key: toasted.text, class: toasted.kind },
      icon(toasted.kind === "refusal" ? "warning" : "check"), toasted.text, offer(toasted.choice)),
  ]);
}

/** A passing message. `kind` is "news" or "refusal". `choice` is a button: {label, onclick}. */
export function toast(text, kind = "news", choice) {
  const onclick = () => {
    clearToast();
    choice.onclick();
  };
  toasted = { text, kind, choice: choice && { ...choice, onclick } };
  drawNotices();
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, TOAST_MS);
}

export function clearToast() {
  toasted = null;
  drawNotices();
}

/** A message that stays until it is called again with no text. */
export function banner(key, text, choice) {
  if (text) banners.set(key, { text, choice });
  else if (!banners.delete(key)) return;
  drawNotices();
}

/** A dialog whose content is draw({close, redraw}). It is redrawn with each new view. */
export function sheet(title, draw, onClose) {
  const element = Object.assign(document.createElement("dialog"), { className: "sheet" });
  const frame = element.appendChild(document.createElement("div"));
  const handle = {
    element,
    close() {
      if (!sheets.delete(handle)) return;
      // Where available: close
      if (element.close) element.close();
      drawNotices();
      element.remove();
      if (onClose) onClose();
    },
    redraw: () => patch(frame, [
      h("header", h("h2", title),
        h("button.quiet.round", { "aria-label": "Close", onclick: handle.close }, icon("cross"))),
      h("div.sheet-body", draw(handle)),
    ]),
  };
  element.setAttribute("aria-label", title);
  element.addEventListener("close", handle.close);
  element.addEventListener("click", (event) => event.target === element && handle.close());
  sheets.add(handle);
  document.body.append(element);
  handle.redraw();
  // Where available: showModal
  if (areConfined) showConfined(element);
  else if (element.showModal) element.showModal();
  else showWithoutDialogs(handle);
  drawNotices();
  return handle;
}

/** While this holds, a new sheet is not modal, since a modal one would switch a phone's pad off. */
export function confineSheets(confined) {
  areConfined = confined;
}

function showConfined(element) {
  element.classList.add("confined");
  for (const [name, value] of [["open", ""], ["role", "dialog"]]) element.setAttribute(name, value);
  element.querySelector("button").focus();
}

/** Firefox before 98 and Safari before 15.4 have no modal dialog. */
function showWithoutDialogs({ element, close }) {
  element.classList.add("unaided");
  for (const [name, value] of [["open", ""], ["role", "dialog"], ["aria-modal", "true"]]) element.setAttribute(name, value);
  element.addEventListener("keydown", (event) => event.key === "Escape" && close());
  element.querySelector("button").focus();
}

export function redrawSheets() {
  for (const open of sheets) open.redraw();
}

/** Returns whether any was open. */
export function closeSheets() {
  const were = sheets.size > 0;
  for (const open of sheets) open.close();
  return were;
}

/** Resolves to whether the user chose `yes`. */
export function confirm(title, text, yes) {
  return new Promise((resolve) => {
    sheet(title, ({ close }) => [
      h("p", text),
      h("div.row.end",
        h("button", { onclick: close }, "Cancel"),
        h("button.danger", { onclick: () => { resolve(true); close(); } }, yes)),
    ], () => resolve(false));
  });
}
