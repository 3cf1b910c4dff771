// Calls to one duel's API, and the duel's clock.
const PATIENCE_MILLISECONDS = 60_000;
const stage = document.querySelector(".stage");
const csrf = document.querySelector("meta[name=csrf]").content;
let origin;
let quickestTrip = Infinity;

export const address = `/api/duels/${stage.dataset.duel}`;
export const chunkSeconds = Number(stage.dataset.chunkSeconds);
export const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

// The server said no, and would say so again.
export class Refused extends Error {
  constructor(refusal) {
    super(refusal.message);
    this.refusal = refusal;
  }
}

export async function call(method, path, { body, headers } = {}) {
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const response = await fetch(address + path, { method, body, signal, headers: { ...headers, "X-CSRF-Token": csrf } });
  if (response.ok) return response;
  if (response.status >= 500 || [408, 429].includes(response.status)) throw new Error(response.statusText);
  throw new Refused(await response.json());
}

export async function readBroadcast() {
  const askedAt = performance.now();
  const broadcast = await (await call("GET", "/broadcast")).json();
  const trip = performance.now() - askedAt;
  const estimate = askedAt + trip / 2 - broadcast.elapsed * 1000;
  // The quickest answer tells the time best, until this device sleeps and its clock falls behind.
  if (broadcast.elapsed !== null && (trip < quickestTrip || Math.abs(estimate - origin) > trip + quickestTrip)) {
    [origin, quickestTrip] = [estimate, trip];
  }
  return broadcast;
}

// Seconds since the duel went live.
export const elapsed = () => (performance.now() - origin) / 1000;

// Of the [data-say] elements in a box, shows those that are named.
export function say(box, ...names) {
  for (const words of box.querySelectorAll("[data-say]")) words.hidden = !names.includes(words.dataset.say);
}
