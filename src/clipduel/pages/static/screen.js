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
    if (feed && !this.#isBusy) {
      this.#isBusy = true;
      await this.#fill(feed).catch(() => {}); // The next look goes on from the same chunk.
      this.#isBusy = false;
    }
    if (this.#take !== null) this.#keepStep();
    const isStarved = !this.#hasBegun || (!this.video.paused && !this.isPlaying);
    say(this.figure, isStarved && "waiting");
  }

  async #fill(feed) {
    const isFarBehind = feed.chunks - this.#next > 2 * CHUNKS_BEHIND;
    if (feed.take !== this.#take || isFarBehind || this.video.error) await this.#join(feed);
    while (this.#take !== null && this.#next < feed.chunks) {
      const bytes = await this.#fetch(feed, this.#next);
      const from = this.#hasEntered ? 0 : firstEntry(bytes, feed.media_type);
      if (from >= 0) await this.#change(() => this.#buffer.appendBuffer(bytes.subarray(from)));
      this.#hasEntered ||= from >= 0;
      this.#next += 1;
    }
    if (this.#take === null || this.#source.readyState !== "open") return;
    const old = this.#due() - CHUNKS_KEPT * chunkSeconds;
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

  async #fetch(feed, number) {
    const response = await call("GET", `/chunks/${this.side}/${feed.take}/${number}`);
    return new Uint8Array(await response.arrayBuffer());
  }

  #change(begin) {
    begin();
    return once(this.#buffer, "updateend");
  }

  #due() {
    return elapsed() - CHUNKS_BEHIND * chunkSeconds - this.#take / 1000;
  }

  #keepStep() {
    const { video } = this;
    const { buffered } = video;
    const due = this.#due();
    const isAtHand = Array.from(buffered, (_, at) => buffered.start(at) <= due && due < buffered.end(at)).includes(true);
    if (!isAtHand || (this.#hasBegun && video.paused) || video.seeking) return;
    if (!this.#hasBegun || Math.abs(video.currentTime - due) > DRIFT_SECONDS) video.currentTime = due;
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
