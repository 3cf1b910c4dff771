// What viewers see of a duel: both sides while it is live, and then its recording.
import { RefusalError, sleep } from "./api.js";
import { chunkSeconds, duelUrl, fetchBroadcast } from "./broadcast.js";
import { ChunkPlayer } from "./chunk-player.js";
import { showMessages } from "./status-messages.js";

const stage = document.querySelector(".stage");
const [status, recording, soundOn] = ["stage-status", "recording", "sound-on"].map((id) => document.getElementById(id));
const players = [...stage.querySelectorAll(".side")].map((figure) => new ChunkPlayer(figure));
let isTakenDown = false;

// True once there is nothing more to wait for.
function showRecording({ recording: { state, problem }, end_reason, is_taken_down }) {
  // Staff and the two sides still see a duel that is taken down, but it is not on its way to YouTube.
  if (is_taken_down) showMessages(status, state !== "merged" && state);
  else showMessages(status, problem ?? state, end_reason);
  const isMerged = ["merged", "published"].includes(state);
  if (isMerged && recording.hidden && !players.some((player) => player.isPlaying)) {
    for (const { figure } of players) figure.classList.add("recorded");
    Object.assign(recording, { hidden: false, src: `${duelUrl}/recording` });
    soundOn.hidden = true;
  }
  if (state === "empty") stage.hidden = true;
  return state === "empty" || (state === "published" && !recording.hidden);
}

function showTakenDown() {
  isTakenDown = true;
  for (const player of players) player.suspend();
  recording.pause();
  document.body.classList.add("taken-down");
  showMessages(status, "taken-down");
}

async function follow() {
  let lastState;
  while (!isTakenDown) {
    const broadcast = await fetchBroadcast().catch((error) => error);
    // No duel is ever deleted, so one that is not found was taken down.
    if (broadcast instanceof RefusalError && broadcast.refusal.code === "not_found") return showTakenDown();
    if (!(broadcast instanceof Error || isTakenDown)) {
      if (lastState && lastState !== broadcast.state) document.dispatchEvent(new Event("regions-stale"));
      lastState = broadcast.state;
      if (recording.hidden) for (const player of players) player.update(broadcast);
      if (broadcast.recording && showRecording(broadcast)) return;
    }
    await sleep(chunkSeconds / 2);
  }
}

document.addEventListener("page-not-found", (event) => {
  event.preventDefault();
  showTakenDown();
});
// The page answers again once the duel is restored.
document.addEventListener("regions-changed", () => isTakenDown && fetchBroadcast().then(() => location.reload(), () => {}));
follow();
