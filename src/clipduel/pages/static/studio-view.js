// Shows the studio's state: its messages, buttons, clock and count of viewers.
import { elapsed } from "./broadcast.js";
import { showMessages } from "./status-messages.js";

const element = (id) => document.getElementById(id);
const studio = element("studio");
const duelSeconds = Number(studio.dataset.duelSeconds);
const LAST_SECONDS = 60;

// Writing the same text again would make a screen reader repeat it.
function setText(id, text) {
  if (element(id).textContent !== String(text)) element(id).textContent = text;
}

function clockText(seconds) {
  const text = new Date(Math.max(0, Math.round(seconds)) * 1000).toISOString().slice(11, 19);
  return text.replace(/^0(0:)?/, "");
}

// The one thing that this side most needs to know.
function situationOf({ side, broadcast, status, camera, cameraProblem, connectionProblem, uploader, isRecording }) {
  const isOver = ["completed", "cancelled"].includes(broadcast.state);
  if (isOver) return isRecording || uploader.queue.length ? "sending" : "over";
  if (connectionProblem) return connectionProblem;
  if (uploader.isStuck) return "offline";
  if (status && !status.is_active) return "elsewhere";
  if (cameraProblem) return cameraProblem;
  if (!camera || !status) return "asking";
  if (broadcast.state === "live") return "live";
  if (broadcast.agreed.length < 2) return broadcast.agreed.includes(side) ? "peer-unagreed" : "unagreed";
  return status.peer.presence === "present" ? "ready" : "alone";
}

function peerStateOf({ broadcast, status, call }) {
  const isLive = broadcast.state === "live";
  if (call.state === "connected") return "connected";
  if (status.peer.presence === "away") return isLive ? "left" : "away";
  if (status.peer.presence === "no_camera") return "no-camera";
  if (call.state === "unavailable") return isLive ? "fallback" : "unavailable";
  return call.state;
}

export function renderStudio(state) {
  const { broadcast, status, camera, uploader } = state;
  const situation = situationOf(state);
  const isLive = broadcast.state === "live";
  const isOpen = isLive || broadcast.state === "accepted";
  const peerState = isOpen && status?.is_active ? peerStateOf(state) : "";
  Object.assign(studio.dataset, { situation, peer: peerState });

  const hasNoSound = isOpen && camera?.getAudioTracks().length === 0;
  const isEnding = isLive && duelSeconds - elapsed() < LAST_SECONDS;
  const notes = [hasNoSound && "no-sound", isEnding && "last-minute", isLive && !uploader.hasStorage && "no-storage"];
  showMessages(element("own-status"), situation, `ending-${broadcast.end_reason}`, ...notes);
  showMessages(element("peer-status"), peerState);
  setText("unsent", uploader.queue.length);

  document.querySelector(".stage").hidden = !isOpen;
  element("go-live").hidden = broadcast.state !== "accepted" || situation === "elsewhere";
  element("go-live").disabled = situation !== "ready";
  element("take-over").hidden = situation !== "elsewhere" || !camera;
  element("end").hidden = element("figures").hidden = !isLive;
  if (!isLive) return;
  setText("elapsed", clockText(elapsed()));
  setText("time-left", clockText(duelSeconds - elapsed()));
  setText("viewers", (status?.viewers ?? 0).toLocaleString("en"));
  if (status?.seconds_to_end) setText("grace", clockText(status.seconds_to_end - (performance.now() - status.receivedAt) / 1000));
}

export function showError(text) {
  Object.assign(element("studio-error"), { textContent: text, hidden: !text });
}
