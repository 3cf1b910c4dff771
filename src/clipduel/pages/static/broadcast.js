// The state of this page's duel, and its clock as the server keeps it.
import { request } from "./api.js";

const { dataset } = document.querySelector(".stage");
let startedAt;
let quickestTrip = Infinity;

export const duelId = Number(dataset.duel);
export const duelUrl = `/api/duels/${duelId}`;
export const chunkSeconds = Number(dataset.chunkSeconds);
// The recorder's step: the time between key frames, and the length of a chunk that stands in for the call.
export const sliceSeconds = Math.min(1, chunkSeconds);

export async function fetchBroadcast() {
  const askedAt = performance.now();
  const broadcast = await (await request("GET", `${duelUrl}/broadcast`, { timeoutSeconds: 20 })).json();
  const trip = performance.now() - askedAt;
  const estimate = askedAt + trip / 2 - broadcast.elapsed * 1000;
  // The quickest answer tells the time best, until this device sleeps and its clock falls behind.
  if (broadcast.elapsed !== null && (trip < quickestTrip || Math.abs(estimate - startedAt) > trip + quickestTrip)) {
    [startedAt, quickestTrip] = [estimate, trip];
  }
  return broadcast;
}

// Seconds since the duel went live.
export const elapsed = () => (performance.now() - startedAt) / 1000;
