// One unbroken run of the recorder. It is named for the millisecond of the duel at which it began.
import { chunkSeconds, elapsed } from "./calls.js";

// H.264 with AAC comes first because every browser can play it.
const FORMATS = [
  ["mp4", "avc1.42E01F", "mp4a.40.2"],
  ["webm", "vp8", "opus"],
  ["mp4", "avc1.42E01F", "opus"],
];

export function formatFor(stream) {
  const hasSound = stream.getAudioTracks().length > 0;
  return FORMATS.map(([box, picture, sound]) => `video/${box};codecs=${picture}${hasSound ? `,${sound}` : ""}`).find(
    (type) => window.MediaRecorder?.isTypeSupported(type),
  );
}

export class Take {
  #number = 0;
  #recorder;
  #isLast = false;

  constructor(stream, side, videoBitsPerSecond, outbox) {
    const type = formatFor(stream);
    // A viewer can join only at a key frame.
    const videoKeyFrameIntervalDuration = (chunkSeconds * 1000) / 2;
    this.#recorder = new MediaRecorder(stream, { mimeType: type, videoBitsPerSecond, videoKeyFrameIntervalDuration });
    this.id = Math.max(0, Math.round(elapsed() * 1000));
    const send = (body, isLast) => {
      const seconds = Math.max(0, elapsed() - this.id / 1000).toFixed(3);
      outbox.add({ path: `/chunks/${side}/${this.id}/${this.#number++}?seconds=${seconds}&is_last=${isLast}`, body, type });
    };
    this.#recorder.ondataavailable = ({ data }) => data.size && send(data, false);
    this.#recorder.onstop = () => {
      if (this.#isLast) send(new Blob(), true);
      this.isOver = true;
      outbox.onChange();
    };
    this.#recorder.start(chunkSeconds * 1000);
  }

  // `isLast` tells the server that it need wait for nothing more from this side.
  stop(isLast) {
    if (this.#recorder.state === "inactive") return;
    this.#isLast = isLast;
    this.#recorder.stop();
  }
}
