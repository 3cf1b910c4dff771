// Sends chunks in order. One that fails waits, with all behind it, and none is dropped.
import { call, chunkSeconds, Refused, sleep } from "./calls.js";

const QUICK_SECONDS = 0.3;

function reconnection() {
  return new Promise((resolve) => {
    const wake = () => {
      removeEventListener("online", wake);
      resolve();
    };
    addEventListener("online", wake);
    // No event tells of a server that has come back.
    sleep(chunkSeconds).then(wake);
  });
}

export class Outbox {
  waiting = [];
  isStuck = false;
  refusal = null;

  constructor(quickTries, onChange) {
    Object.assign(this, { quickTries, onChange });
  }

  add(chunk) {
    if (this.waiting.push(chunk) === 1) this.#drain();
    this.onChange();
  }

  async #drain() {
    while (this.waiting.length) {
      this.isStuck = !(await this.#send(this.waiting[0]));
      if (!this.isStuck) this.waiting.shift();
      this.onChange();
      if (this.isStuck) await reconnection();
    }
  }

  async #send({ path, body, type }) {
    for (let tries = 0; tries < this.quickTries; tries++) {
      await sleep(tries * QUICK_SECONDS);
      try {
        await call("PUT", path, { body, headers: { "Content-Type": type } });
        this.refusal = null;
        return true;
      } catch (error) {
        this.refusal = error instanceof Refused ? error.refusal : null;
        if (this.refusal) break;
      }
    }
    return false;
  }
}
