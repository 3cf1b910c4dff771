// A side's studio: the camera, presence, the call, recording, going live and the end.
import { RefusalError, request, sleep } from "./api.js";
import { autoplay } from "./autoplay.js";
import { duelUrl, fetchBroadcast, sliceSeconds } from "./broadcast.js";
import { ChunkPlayer } from "./chunk-player.js";
import { ChunkRecorder, recordingType } from "./chunk-recorder.js";
import { SIGN_IN_CODES, tabId, uploader } from "./chunk-uploader.js";
import { explain } from "./refusals.js";
import { renderStudio, showError } from "./studio-view.js";
import { WebRtcCall } from "./webrtc-call.js";

const QUICK_POLL_SECONDS = 0.5;
const POLL_SECONDS = 2;
const { side, quickTries, heartbeatSeconds, connectSeconds, height, bits } = document.getElementById("studio").dataset;
const peerFigure = document.querySelector(".side:not([data-own])");
const callVideo = document.getElementById("call");
const fallback = new ChunkPlayer(peerFigure, { isLowLatency: true });
const call = new WebRtcCall({
  isCaller: side === "creator",
  connectSeconds: Number(connectSeconds),
  onStream(stream) {
    if (callVideo.srcObject !== stream) callVideo.srcObject = stream;
    autoplay(callVideo);
  },
  onChange: update,
});
// What the site last said of the duel, and of the two studios.
let broadcast, status;
let camera, cameraProblem, connectionProblem, recorder;
// The tab that was opened last takes the studio, as soon as it has a camera.
let takesOver = true;

const isOver = () => ["completed", "cancelled"].includes(broadcast?.state);
const isRecording = () => Boolean(recorder && !recorder.isStopped);
const needsFallback = () => broadcast?.state === "live" && ["connecting", "unavailable"].includes(call.state);

async function openCamera() {
  const video = { height: Number(height), width: Math.round((height * 4) / 3), frameRate: 25 };
  const ask = (audio) => navigator.mediaDevices.getUserMedia({ video, audio });
  try {
    const stream = await ask({ echoCancellation: true, noiseSuppression: true, autoGainControl: true }).catch(() => ask(false));
    if (recordingType(stream)) camera = stream;
    else cameraProblem = "cannot-record";
    stream.getVideoTracks()[0].onended = () => {
      [camera, cameraProblem] = [null, "no-camera"];
      update();
    };
    document.querySelector(".side[data-own] video").srcObject = stream;
  } catch {
    cameraProblem = "no-camera";
  }
  update();
}

// Brings the recorder, the call and the page in line with what is known.
function update() {
  if (!broadcast) return;
  const isSending = Boolean(camera && status?.is_active && !isOver());
  // In the recording a later take wins, so this one would be cut short by what another tab sent.
  const isOvertaken = broadcast.sides[side]?.take > recorder?.take;
  if (!isSending || isOvertaken) recorder?.stop({ isLast: isOver() });
  if (isSending && broadcast.state === "live" && !isRecording()) {
    recorder = new ChunkRecorder(camera, side, Number(bits));
    sendHeartbeat();
  }
  if (recorder) recorder.isLowLatency = needsFallback();
  if (!isSending) call.hangUp();
  if (isOver()) camera?.getTracks().forEach((track) => track.stop());

  callVideo.hidden = call.state !== "connected";
  fallback.video.hidden = !callVideo.hidden;
  if (!needsFallback()) fallback.suspend();
  renderStudio({ side, broadcast, status, camera, cameraProblem, connectionProblem, call, uploader, isRecording: isRecording() });
}

async function refreshBroadcast() {
  try {
    const fresh = await fetchBroadcast();
    // An answer that was overtaken must not turn the duel back.
    if (!isOver() && !(broadcast?.state === "live" && fresh.state === "accepted")) broadcast = fresh;
  } catch ({ refusal }) {
    // A side that was also signed out cannot see a duel that was taken down.
    if (refusal?.code === "not_found") broadcast = { sides: {}, ...broadcast, state: "completed", end_reason: "moderator" };
  }
  if (needsFallback()) fallback.update(broadcast);
  update();
}

async function syncStudio() {
  const json = { has_camera: Boolean(camera), takes_over: takesOver && Boolean(camera), signal: call.signal };
  try {
    const fresh = await (await request("PUT", `${duelUrl}/studio/${tabId}`, { json, timeoutSeconds: 20 })).json();
    // The studio closes with the duel, and the recorder must know which of the two stopped it.
    if (!fresh.is_active) await refreshBroadcast();
    [status, connectionProblem] = [{ ...fresh, receivedAt: performance.now() }, null];
    if (json.takes_over) takesOver = false;
    if (status.is_active && camera && !isOver()) await call.update(camera, status).catch(console.warn);
  } catch ({ refusal }) {
    connectionProblem = SIGN_IN_CODES.includes(refusal?.code) ? "signed-out" : "offline";
  }
  update();
}

async function poll(step, seconds) {
  while (!isOver()) {
    await step();
    await sleep(seconds());
  }
}

function sendHeartbeat() {
  if (isRecording()) request("POST", `${duelUrl}/heartbeat`).catch(() => {}); // syncStudio tells of a lost connection.
}

async function post(action) {
  try {
    await request("POST", `${duelUrl}/${action}`);
    showError("");
    await refreshBroadcast();
  } catch (error) {
    showError(error instanceof RefusalError ? await explain(error.refusal) : document.getElementById("messages").dataset.offline);
  }
}

const onClick = (id, handle) => document.getElementById(id).addEventListener("click", handle);
onClick("go-live", () => post("start"));
onClick("end", ({ target }) => confirm(target.dataset.question) && post("end"));
onClick("take-over", () => (takesOver = true));

uploader.quickTries = Number(quickTries);
uploader.addEventListener("dropped", async ({ detail: { chunk, refusal } }) => {
  // Nothing can follow a hole in a take, so another begins.
  if (chunk.take === recorder?.take) recorder.stop();
  if (refusal.code !== "chunk_early") showError(await explain(refusal));
});

addEventListener("online", sendHeartbeat);
addEventListener("beforeunload", (event) => {
  recorder?.flush();
  if (isRecording() || uploader.queue.length) event.preventDefault();
});
addEventListener("pagehide", () => request("DELETE", `${duelUrl}/studio/${tabId}`, { keepalive: true }).catch(() => {}));

setInterval(sendHeartbeat, heartbeatSeconds * 1000);
setInterval(update, 250);
// A studio that waits must learn quickly that the other side has gone live.
poll(refreshBroadcast, () => (needsFallback() ? sliceSeconds / 4 : broadcast?.state === "live" ? POLL_SECONDS : QUICK_POLL_SECONDS));
poll(syncStudio, () => (call.state === "connected" ? POLL_SECONDS : QUICK_POLL_SECONDS));
openCamera();
