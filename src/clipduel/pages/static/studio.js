// A side's studio: the camera, going live, heartbeats, and the end.
import { call, readBroadcast, Refused, say } from "./calls.js";
import { Outbox } from "./outbox.js";
import { follow } from "./player.js";
import { explain } from "./refusals.js";
import { formatFor, Take } from "./take.js";

const studio = document.getElementById("studio");
const [goLive, end, complaint, unsent] = ["go-live", "end", "complaint", "unsent"].map((id) => document.getElementById(id));
const { side, quickTries, heartbeatSeconds, height, bits } = studio.dataset;
const outbox = new Outbox(Number(quickTries), show);
let broadcast, camera, take, trouble;
let shownRefusal = null;

async function openCamera() {
  const video = { height: Number(height), width: Math.round((height * 4) / 3), frameRate: 25 };
  const ask = (audio) => navigator.mediaDevices.getUserMedia({ video, audio });
  try {
    const stream = await ask(true).catch(() => ask(false));
    if (formatFor(stream)) camera = stream;
    else trouble = "cannot-record";
    stream.getVideoTracks()[0].onended = () => giveUp("no-camera");
    Object.assign(document.querySelector(".side[data-own] video"), { srcObject: stream });
  } catch {
    trouble = "no-camera";
  }
  update();
}

function giveUp(reason) {
  trouble = reason;
  take?.stop(false);
  show();
}

function update(fresh = broadcast) {
  // An answer that was overtaken must not turn the duel back.
  if (!fresh || (broadcast?.state === "completed" && fresh.state !== "completed")) return;
  broadcast = fresh;
  if (broadcast.state === "live" && camera && !trouble && (!take || take.isOver)) {
    take = new Take(camera, side, Number(bits), outbox);
    beat();
  }
  if (take && broadcast.sides[side]?.take > take.id) giveUp("elsewhere");
  if (isOver()) {
    take?.stop(true);
    camera?.getTracks().forEach((track) => track.stop());
  }
  show();
}

const isOver = () => ["completed", "cancelled"].includes(broadcast?.state);
const hasUnsent = () => outbox.waiting.length > 0 || (take && !take.isOver);

function situation() {
  if (outbox.isStuck) return outbox.refusal ? "refused" : "offline";
  if (isOver()) return hasUnsent() ? "sending" : "over";
  if (trouble) return trouble;
  if (!camera) return "asking";
  if (broadcast.state === "live") return "live";
  return broadcast.agreed.length === 2 ? "ready" : "unagreed";
}

function show() {
  if (!broadcast) return;
  const now = (studio.dataset.situation = situation());
  say(studio, now, camera && !isOver() && !camera.getAudioTracks().length && "no-sound");
  goLive.hidden = broadcast.state !== "accepted";
  goLive.disabled = now !== "ready";
  end.hidden = broadcast.state !== "live";
  unsent.textContent = outbox.waiting.length;
  if (outbox.refusal?.code !== shownRefusal?.code) complain((shownRefusal = outbox.refusal));
}

async function complain(refusal) {
  complaint.textContent = refusal ? await explain(refusal) : "";
  complaint.hidden = !refusal;
}

async function act(path) {
  try {
    await call("POST", path);
    complain(null);
    update(await readBroadcast());
  } catch (error) {
    complain(error instanceof Refused ? error.refusal : { message: document.getElementById("messages").dataset.offline });
  }
}

function beat() {
  if (camera && !trouble) call("POST", "/heartbeat").catch(() => {}); // The outbox tells of a lost connection.
}

goLive.onclick = () => act("/start");
end.onclick = () => confirm(end.dataset.question) && act("/end");
setInterval(beat, heartbeatSeconds * 1000);
addEventListener("online", beat);
addEventListener("beforeunload", (event) => hasUnsent() && event.preventDefault());
follow(update);
openCamera();
