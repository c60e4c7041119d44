// What the hub says it has: its address, the games' pages and the add-ons.

import { get } from "./api.js";

export const site = JSON.parse(document.body.dataset.site || '{"files": []}');

/** The picture of the QR code for `seat` or `referee`. It is another picture at another address. */
export const qrCode = (page) => `/qr/${page}.svg?for=${encodeURIComponent(site.address)}`;

const sheets = new Map();

/** Resolves once the style sheet applies. */
export function loadCss(url) {
  const href = new URL(url, location.href).href;
  if (!sheets.has(href)) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    const loaded = new Promise((resolve) => (link.onload = link.onerror = resolve));
    sheets.set(href, { link, loaded });
    document.head.append(link);
  }
  return sheets.get(href).loaded;
}

/** Turns off what other games loaded earlier in the evening, so that their class names cannot clash. */
export function styleFor(game) {
  for (const [href, { link }] of sheets) {
    const [, owner, file] = href.match(/\/static\/games\/([^/]+)\/(.*)/) || [];
    const media = owner === game ? "" : "not all";
    // Some browsers load a sheet afresh when this is set, and draw a frame without it.
    if (["board.css", "referee.css", "seat.css"].includes(file) && link.media !== media) link.media = media;
  }
}

/** The page that stands in for a game's own `board`, `referee`, `seat` or `options`. */
async function genericPage(game, page) {
  const [{ pageFor }, forms] = await Promise.all([
    import(`/static/generic/${page}.js`), get(`games/${game}/forms`), loadCss("/static/generic/generic.css"),
  ]);
  await Promise.all([...sheets.values()].map(({ loaded }) => loaded));
  return pageFor(forms);
}

/**
 * Imports static/<name>.js with the style sheet beside it. If there is none, it resolves to the
 * generic page where `name` is one of a game's four, and otherwise to null.
 */
export async function loadModule(name) {
  if (!site.files.includes(`${name}.js`)) {
    const [, game, page] = name.match(/^games\/([^/]+)\/(board|referee|seat|options)$/) || [];
    return game ? genericPage(game, page) : null;
  }
  const styled = site.files.includes(`${name}.css`) && loadCss(`/static/${name}.css`);
  const [module] = await Promise.all([import(`/static/${name}.js`), styled]);
  // The module, or one that it imports, may have asked for more.
  await Promise.all([...sheets.values()].map(({ loaded }) => loaded));
  return module;
}

/** Calls mount(hooks) of each add-on for this place, with a `slot` of its own inside `parent`. */
export async function mountAddons(place, parent, hooks) {
  const names = site.files.filter((file) => `/${file}`.includes(`/addons/${place}/`) && /\.js$/.test(file));
  for (const file of names) {
    const slot = parent.appendChild(document.createElement("div"));
    slot.className = "addon";
    loadModule(file.slice(0, -3)).then((addon) => addon.mount && addon.mount({ ...hooks, slot }));
  }
}
