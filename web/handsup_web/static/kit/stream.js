// Follows the hub's views. It reads the stream with fetch, because EventSource hides both the
// hub's heartbeat and the reason for a refusal.

import { banner } from "./overlays.js";

const TICK_MS = 1000;
const SLEPT_MS = 5000;
const SILENCE_MS = 25000;
const EXCUSED_MS = 1500;
const OFFLINE = "No word from the hub. Check its power and the Wi-Fi. Still trying…";

/**
 * Calls onView(view, fresh); `fresh` marks the first view of each connection. If the hub will not
 * show this role, calls onDenied(message) and ends. Returns a function that stops it.
 */
export function follow(query, onView, onDenied) {
  let link, retry, warning;
  let failures = 0;
  let tickedAt = Date.now();
  let heardAt = tickedAt;

  function close() {
    link?.abort();
    link = null;
    clearTimeout(retry);
  }

  function calm() {
    clearTimeout(warning);
    warning = null;
    banner("offline", null);
  }

  async function connect() {
    close();
    tickedAt = heardAt = Date.now();
    // A browser allows six connections to a host, and hidden tabs would use them up.
    if (document.hidden) return calm();
    const mine = (link = new AbortController());
    warning ??= setTimeout(() => banner("offline", OFFLINE), EXCUSED_MS);
    const refusal = await read(mine);
    if (link !== mine) return;
    if (refusal?.status === 401 || refusal?.status === 403) {
      stop();
      return onDenied?.(refusal.error);
    }
    if (refusal) {
      clearTimeout(warning);
      banner("offline", refusal.error);
    }
    retry = setTimeout(connect, Math.min(250 * 2 ** failures++, 3000));
  }

  async function read(mine) {
    try {
      const response = await fetch(`/api/v1/stream${query}`, { signal: mine.signal });
      if (!response.ok) return { status: response.status, ...(await response.json()) };
      const reader = response.body.getReader();
      const decoder = new TextDecoder();
      let rest = "";
      let fresh = true;
      for (;;) {
        const { value, done } = await reader.read();
        if (done || link !== mine) return null;
        // What queued up while the device slept is the past.
        if (hasSlept()) return void connect();
        heardAt = Date.now();
        const messages = (rest + decoder.decode(value, { stream: true })).split("\n\n");
        rest = messages.pop();
        for (const message of messages.filter((text) => text.startsWith("data: "))) {
          deliver(JSON.parse(message.slice(6)), fresh);
          fresh = false;
        }
      }
    } catch {
      return null;
    }
  }

  function deliver(view, fresh) {
    failures = 0;
    calm();
    banner("trouble", view.trouble);
    // On its own, so that a fault in a page is reported and not taken for a dropped connection.
    queueMicrotask(() => onView(view, fresh));
  }

  const hasSlept = () => Math.abs(Date.now() - tickedAt) > SLEPT_MS;
  const ticker = setInterval(() => {
    if (hasSlept() || Date.now() - heardAt > SILENCE_MS) connect();
    tickedAt = Date.now();
  }, TICK_MS);

  function stop() {
    close();
    calm();
    clearInterval(ticker);
    document.removeEventListener("visibilitychange", connect);
    removeEventListener("online", connect);
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  connect();
  return stop;
}
