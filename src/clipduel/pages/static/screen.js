// Plays one side from its chunks. Both sides keep the same distance from the duel's clock, and so stay in step.
import { call, chunkSeconds, elapsed, say } from "./calls.js";
import { firstEntry, joined } from "./containers.js";

const CHUNKS_BEHIND = 3;
const CHUNKS_KEPT = 12;
const DRIFT_SECONDS = 1;
const Source = window.MediaSource ?? window.ManagedMediaSource;
const once = (target, event) => new Promise((resolve) => target.addEventListener(event, resolve, { once: true }));

export class Screen {
  #take = null;
  #isBusy = false;
  #source;
  #buffer;
  #next;
  #hasEntered;
  #hasBegun;

  constructor(figure) {
    Object.assign(this, { figure, side: figure.dataset.side, video: figure.querySelector("video") });
    this.video.disableRemotePlayback = true; // An iPhone opens no media source without it.
  }

  get isPlaying() {
    return this.#hasBegun && !this.video.paused && this.video.readyState >= this.video.HAVE_FUTURE_DATA;
  }

  async show(feed) {
    if (feed && !Source?.isTypeSupported(feed.media_type)) return say(this.figure, "cannot-play");
    const isMissed = feed?.is_over && this.#take === null;
    if (feed && !isMissed && !this.#isBusy) {
      this.#isBusy = true;
      await this.#fill(feed).catch(console.warn); // The next look goes on from the same chunk.
      this.#isBusy = false;
    }
    if (this.#take !== null) this.#keepStep();
    const isStarved = !this.#hasBegun || (!this.video.paused && !this.isPlaying);
    say(this.figure, isStarved && "waiting");
  }

  async #fill(feed) {
    if (feed.take !== this.#take || this.video.error) await this.#join(feed);
    else if (feed.chunks - this.#next > 2 * CHUNKS_BEHIND) this.#skipAhead(feed);
    while (this.#take !== null && this.#next < feed.chunks) {
      const bytes = await this.#fetch(feed, this.#next);
      const from = this.#hasEntered ? 0 : firstEntry(bytes, feed.media_type);
      if (from >= 0) await this.#change(() => this.#buffer.appendBuffer(bytes.subarray(from)));
      this.#hasEntered ||= from >= 0;
      this.#next += 1;
    }
    if (this.#take === null || this.#source.readyState !== "open") return;
    const old = this.video.currentTime - CHUNKS_KEPT * chunkSeconds;
    if (feed.is_over) this.#source.endOfStream();
    else if (old > 0) await this.#change(() => this.#buffer.remove(0, old));
  }

  async #join(feed) {
    this.#take = null;
    let opening = new Uint8Array();
    let count = 0;
    while (firstEntry(opening, feed.media_type) < 0) {
      if (count === Math.min(feed.chunks, CHUNKS_KEPT)) return;
      opening = joined(opening, await this.#fetch(feed, count++));
    }
    this.#source = new Source();
    URL.revokeObjectURL(this.video.src);
    this.video.src = URL.createObjectURL(this.#source);
    await once(this.#source, "sourceopen");
    this.#buffer = this.#source.addSourceBuffer(feed.media_type);
    this.#next = Math.max(count, feed.chunks - CHUNKS_BEHIND - 1);
    this.#hasEntered = this.#next === count;
    const start = this.#hasEntered ? opening : opening.subarray(0, firstEntry(opening, feed.media_type));
    await this.#change(() => this.#buffer.appendBuffer(start));
    this.#take = feed.take;
    this.#hasBegun = false;
  }

  #skipAhead(feed) {
    this.#buffer.abort(); // Forgets the half of a frame that the last chunk ended with.
    this.#next = feed.chunks - CHUNKS_BEHIND - 1;
    this.#hasEntered = false;
  }

  async #fetch(feed, number) {
    const response = await call("GET", `/chunks/${this.side}/${feed.take}/${number}`);
    return new Uint8Array(await response.arrayBuffer());
  }

  #change(begin) {
    begin();
    return once(this.#buffer, "updateend");
  }

  #keepStep() {
    const { video } = this;
    const last = video.buffered.length - 1;
    if (last < 0 || (this.#hasBegun && video.paused) || video.seeking) return;
    const due = elapsed() - CHUNKS_BEHIND * chunkSeconds - this.#take / 1000;
    const [start, end] = [video.buffered.start(last), video.buffered.end(last)];
    if (due < start) return;
    // Over a slow connection the moment that is due has not come yet. Late is better than nothing.
    const target = Math.max(start, Math.min(due, end - chunkSeconds));
    const isStuck = !this.isPlaying && video.currentTime < start;
    if (!this.#hasBegun || isStuck || target - video.currentTime > DRIFT_SECONDS) video.currentTime = target;
    if (!this.#hasBegun) this.#play();
    this.#hasBegun = true;
  }

  // Browsers allow sound only after the viewer has touched the page.
  #play() {
    this.video.play().catch((error) => {
      if (error.name !== "NotAllowedError" || this.video.muted) return;
      this.video.muted = true;
      this.#play();
    });
  }
}
