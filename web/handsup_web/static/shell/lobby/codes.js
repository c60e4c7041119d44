// The codes that guests scan: the hub's Wi-Fi when it makes its own, and then the seat page.

import { h } from "../../kit/dom.js";
import { qrCode, site } from "../../kit/site.js";
import { lobby } from "./state.js";

export const shortAddress = (page) => `${site.address.replace("http://", "")}/${page}`;

/** Each is {title, picture, words, written}, in the order in which a guest needs them. */
export function codes() {
  const { wifi } = lobby;
  const seat = {
    title: wifi ? "2. Take a seat" : "Take a seat",
    picture: h("img", { src: qrCode("seat"), alt: "QR code for the seat page" }),
    words: h("p", "Scan to play on a phone."),
    written: h("p.address", shortAddress("seat")),
  };
  return wifi ? [{
    title: "1. Join the Wi-Fi",
    picture: h("img", { src: "/qr/wifi.svg", alt: "QR code for the hub's Wi-Fi" }),
    words: h("p", h("bdi.address", wifi.name)),
    written: h("p", "Password ", h("bdi.address", wifi.password)),
  }, seat] : [seat];
}
