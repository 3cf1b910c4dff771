// Plays one side from its chunks, through Media Source Extensions.
// For viewers both sides keep the same distance from the duel's clock, and so stay in step.
// With `isLowLatency` it plays at the live edge instead, for a studio that has no call.
import { request } from "./api.js";
import { autoplay } from "./autoplay.js";
import { chunkSeconds, duelUrl, elapsed, sliceSeconds } from "./broadcast.js";
import { concatBytes, firstMediaSegment } from "./media-containers.js";
import { showMessages } from "./status-messages.js";

const CHUNKS_BEHIND = 3;
const CHUNKS_KEPT = 12;
const DRIFT_SECONDS = 1;
const Source = window.MediaSource ?? window.ManagedMediaSource;
const once = (target, event) => new Promise((resolve) => target.addEventListener(event, resolve, { once: true }));
// The moment of a take that viewers should be seeing.
const dueTime = (take) => elapsed() - CHUNKS_BEHIND * chunkSeconds - take / 1000;

export class ChunkPlayer {
  #feed = null;
  #isBusy = false;
  #isSuspended = false;
  #source;
  #buffer;
  #next;
  #isAtSegment;
  #hasBegun;

  constructor(figure, { isLowLatency = false } = {}) {
    Object.assign(this, { figure, isLowLatency, side: figure.dataset.side, video: figure.querySelector("video") });
    this.video.disableRemotePlayback = true; // An iPhone opens no media source without it.
  }

  get isPlaying() {
    return this.#hasBegun && !this.video.paused && this.video.readyState >= this.video.HAVE_FUTURE_DATA;
  }

  // Fetches what is new in the broadcast, and plays on.
  async update(broadcast) {
    const feed = broadcast.sides[this.side];
    this.#isSuspended = false;
    if (feed && !Source?.isTypeSupported(feed.media_type)) return showMessages(this.figure, "cannot-play");
    const isMissed = feed?.is_over && !this.#feed;
    if (feed && !isMissed && !this.#isBusy) {
      this.#isBusy = true;
      const joinAt = this.isLowLatency ? feed.chunks - 2 : broadcast.join_at[this.side];
      await this.#load(feed, joinAt).catch(console.warn); // The next update goes on from the same chunk.
      this.#isBusy = false;
    }
    if (this.#isSuspended) return;
    if (this.#feed) this.#seek();
    const isStarved = !this.#hasBegun || !(this.video.paused || this.video.seeking || this.isPlaying);
    showMessages(this.figure, isStarved && broadcast.state === "live" && "waiting");
  }

  // Stops the picture and the sound until the next update.
  suspend() {
    [this.#isSuspended, this.#hasBegun] = [true, false];
    this.video.pause();
    showMessages(this.figure);
  }

  async #load(feed, joinAt) {
    const isNewTake = feed.take !== this.#feed?.take;
    if (isNewTake && this.#feed && !this.isLowLatency && dueTime(feed.take) < 0) {
      // Viewers are behind, so the take before a reload still has its end to play. A 404 says that it has no more.
      return this.#appendNext().catch(() => {});
    }
    if (isNewTake || this.video.error) await this.#join(feed, joinAt);
    else if (joinAt - this.#next > CHUNKS_BEHIND) this.#skipTo(joinAt);
    while (this.#feed && this.#next < feed.chunks) await this.#appendNext();
    if (!this.#feed || this.#source.readyState !== "open") return;
    const old = this.video.currentTime - CHUNKS_KEPT * chunkSeconds;
    if (feed.is_over) this.#source.endOfStream();
    else if (old > 0) await this.#changeBuffer(() => this.#buffer.remove(0, old));
  }

  async #join(feed, joinAt) {
    this.#feed = null;
    let opening = new Uint8Array();
    let count = 0;
    while (firstMediaSegment(opening, feed.media_type) < 0) {
      if (count === Math.min(feed.chunks, CHUNKS_KEPT)) return;
      opening = concatBytes(opening, await this.#fetch(feed, count++));
    }
    this.#source = new Source();
    URL.revokeObjectURL(this.video.src);
    this.video.src = URL.createObjectURL(this.#source);
    await once(this.#source, "sourceopen");
    this.#buffer = this.#source.addSourceBuffer(feed.media_type);
    this.#next = Math.max(count, joinAt);
    this.#isAtSegment = this.#next === count;
    const start = this.#isAtSegment ? opening : opening.subarray(0, firstMediaSegment(opening, feed.media_type));
    await this.#changeBuffer(() => this.#buffer.appendBuffer(start));
    this.#feed = feed;
    this.#hasBegun = false;
  }

  #skipTo(number) {
    this.#buffer.abort(); // Forgets the half of a frame that the last chunk ended with.
    this.#next = number;
    this.#isAtSegment = false;
  }

  async #appendNext() {
    const bytes = await this.#fetch(this.#feed, this.#next);
    const from = this.#isAtSegment ? 0 : firstMediaSegment(bytes, this.#feed.media_type);
    if (from >= 0) await this.#changeBuffer(() => this.#buffer.appendBuffer(bytes.subarray(from)));
    this.#isAtSegment ||= from >= 0;
    this.#next += 1;
  }

  async #fetch(feed, number) {
    const response = await request("GET", `${duelUrl}/chunks/${this.side}/${feed.take}/${number}`);
    return new Uint8Array(await response.arrayBuffer());
  }

  #changeBuffer(begin) {
    begin();
    return once(this.#buffer, "updateend");
  }

  #seek() {
    const { video } = this;
    const last = video.buffered.length - 1;
    if (last < 0 || (this.#hasBegun && video.paused)) return;
    const [start, end] = [video.buffered.start(last), video.buffered.end(last)];
    // A seek to a place that has been skipped since would never finish.
    if (video.seeking && video.currentTime >= start) return;
    const due = this.isLowLatency ? end : dueTime(this.#feed.take);
    if (due < start) return;
    // Over a slow connection the moment that is due has not come yet. Late is better than nothing.
    const target = Math.max(start, Math.min(due, end - (this.isLowLatency ? 1.5 * sliceSeconds : chunkSeconds)));
    const isStuck = !this.isPlaying && video.currentTime < start;
    if (!this.#hasBegun || isStuck || target - video.currentTime > DRIFT_SECONDS) video.currentTime = target;
    if (!this.#hasBegun) autoplay(video);
    this.#hasBegun = true;
  }
}
