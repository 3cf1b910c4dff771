// Records one take, an unbroken run of a MediaRecorder, and cuts it into chunks for the uploader.
import { chunkSeconds, duelId, elapsed, sliceSeconds } from "./broadcast.js";
import { uploader } from "./chunk-uploader.js";

// H.264 with AAC comes first because every browser can play it.
const FORMATS = [
  ["mp4", "avc1.42E01F", "mp4a.40.2"],
  ["webm", "vp8", "opus"],
  ["mp4", "avc1.42E01F", "opus"],
];

export function recordingType(stream) {
  const hasSound = stream.getAudioTracks().length > 0;
  return FORMATS.map(([box, picture, sound]) => `video/${box};codecs=${picture}${hasSound ? `,${sound}` : ""}`).find(
    (type) => window.MediaRecorder?.isTypeSupported(type),
  );
}

export class ChunkRecorder {
  // Sends each slice as a chunk of its own, for a side that has no call and watches the chunks.
  isLowLatency = false;
  isStopped = false;
  #recorder;
  #labels;
  #slices = [];
  #number = 0;
  #chunkStart = 0;
  #isLast = false;

  constructor(stream, side, videoBitsPerSecond) {
    const type = recordingType(stream);
    // MP4 comes out, and a viewer can join, only at a key frame.
    const videoKeyFrameIntervalDuration = sliceSeconds * 1000;
    this.#recorder = new MediaRecorder(stream, { mimeType: type, videoBitsPerSecond, videoKeyFrameIntervalDuration });
    // A take is named for the millisecond of the duel at which it began.
    this.take = Math.max(0, Math.round(elapsed() * 1000));
    this.#labels = { duelId, side, take: this.take, type };
    this.#recorder.ondataavailable = ({ data }) => data.size && this.#addSlice(data);
    this.#recorder.onstop = () => {
      if (this.#slices.length) this.#finishChunk();
      if (this.#isLast) this.#finishChunk(true);
      this.isStopped = true;
    };
    this.#recorder.start(sliceSeconds * 1000);
  }

  // Stores what the recorder still holds, for a page that may be closing.
  flush() {
    if (this.#recorder.state === "recording") this.#recorder.requestData();
  }

  // `isLast` tells the server that it need wait for nothing more from this side.
  stop({ isLast = false } = {}) {
    if (this.#recorder.state === "inactive") return;
    this.#isLast = isLast;
    this.#recorder.stop();
  }

  #addSlice(data) {
    this.#slices.push(data);
    const chunk = this.#chunk();
    // A short chunk would only wait behind those that are queued.
    const isWanted = this.isLowLatency && !uploader.queue.length;
    if (isWanted || chunk.seconds - this.#chunkStart > chunkSeconds - sliceSeconds / 2) this.#finishChunk();
    else uploader.save(chunk);
  }

  #chunk(isLast = false) {
    const seconds = Math.max(0, elapsed() - this.take / 1000);
    return { ...this.#labels, number: this.#number, seconds, isLast, body: new Blob(this.#slices) };
  }

  #finishChunk(isLast = false) {
    const chunk = this.#chunk(isLast);
    uploader.upload(chunk);
    [this.#slices, this.#number, this.#chunkStart] = [[], this.#number + 1, chunk.seconds];
  }
}
