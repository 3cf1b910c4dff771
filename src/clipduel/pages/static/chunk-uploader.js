// The retry queue: uploads chunks in order, with those that a closed or reloaded page left behind.
import { request, sleep } from "./api.js";
import { deleteChunk, storeChunk, storedChunks } from "./chunk-store.js";

const QUICK_RETRY_SECONDS = 0.3;
const SLOW_RETRY_SECONDS = 2;
const SCAN_SECONDS = 5;
// Signing in again mends these. After any other refusal the chunk would only block the queue.
export const SIGN_IN_CODES = ["sign_in", "csrf", "not_a_side", "forbidden"];

export const tabId = crypto.randomUUID();

// A tab holds the Web Lock of the chunks that it sends. The browser frees it when the tab goes.
function lockForLife(owner, onLocked = () => {}) {
  return new Promise((resolve) => {
    navigator.locks.request(`chunks-${owner}`, { ifAvailable: true }, async (lock) => {
      if (lock) await onLocked();
      resolve();
      if (lock) await new Promise(() => {});
    });
  });
}

// Fires "change" when its fields change, and "dropped" with a chunk that the server will never take.
class ChunkUploader extends EventTarget {
  queue = [];
  quickTries = 1;
  isStuck = false;
  hasStorage = true;

  // Stores a chunk that is still growing.
  save(chunk) {
    storeChunk({ ...chunk, owner: tabId }).then(
      () => (this.hasStorage = true),
      () => (this.hasStorage = false),
    );
  }

  upload(chunk) {
    this.save(chunk);
    this.#enqueue(chunk);
  }

  async adoptOrphans() {
    for (const owner of new Set((await storedChunks()).map((chunk) => chunk.owner))) {
      await lockForLife(owner, async () => {
        for (const chunk of await storedChunks()) if (chunk.owner === owner) this.#enqueue(chunk);
      });
    }
  }

  #enqueue(chunk) {
    if (this.queue.push(chunk) === 1) this.#drain();
    this.dispatchEvent(new Event("change"));
  }

  async #drain() {
    while (this.queue.length) {
      this.isStuck = !(await this.#send(this.queue[0]));
      if (!this.isStuck) deleteChunk(this.queue.shift()).catch(console.warn);
      this.dispatchEvent(new Event("change"));
      if (this.isStuck) await sleep(SLOW_RETRY_SECONDS);
    }
  }

  // False if the chunk must be tried again.
  async #send(chunk) {
    const { duelId, side, take, number, seconds, isLast, type, body } = chunk;
    const url = `/api/duels/${duelId}/chunks/${side}/${take}/${number}?seconds=${seconds.toFixed(3)}&is_last=${isLast}`;
    for (let tries = 0; tries < this.quickTries; tries++) {
      if (tries) await sleep(tries * QUICK_RETRY_SECONDS);
      try {
        await request("PUT", url, { body, headers: { "Content-Type": type } });
        return true;
      } catch ({ refusal }) {
        if (!refusal) continue;
        if (SIGN_IN_CODES.includes(refusal.code)) return false;
        if (body.size) this.dispatchEvent(new CustomEvent("dropped", { detail: { chunk, refusal } }));
        return true;
      }
    }
    return false;
  }
}

export const uploader = new ChunkUploader();

uploader.addEventListener("dropped", () => {
  const messages = document.getElementById("messages");
  messages.replaceChildren(Object.assign(document.createElement("p"), { className: "alert", textContent: messages.dataset.videoLost }));
});

lockForLife(tabId).then(async () => {
  for (;;) {
    await uploader.adoptOrphans().catch(console.warn);
    await sleep(SCAN_SECONDS);
  }
});
