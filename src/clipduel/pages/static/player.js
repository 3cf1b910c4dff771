// Follows a duel: both sides while it is live, and then its recording.
import { address, chunkSeconds, readBroadcast, Refused, say, sleep } from "./calls.js";
import { Screen } from "./screen.js";

const stage = document.querySelector(".stage");
const news = document.getElementById("recording-news");
const film = document.getElementById("recording");
const screens = [...stage.querySelectorAll(".side:not([data-own])")].map((figure) => new Screen(figure));

function showRecording({ state, problem }) {
  say(news, problem ?? state);
  const isMerged = ["merged", "published"].includes(state);
  if (isMerged && film.hidden && !screens.some((screen) => screen.isPlaying)) {
    for (const figure of stage.querySelectorAll(".side")) figure.classList.add("recorded");
    Object.assign(film, { hidden: false, src: `${address}/recording` });
  }
  if (state === "empty") stage.hidden = true;
  return state === "empty" || (state === "published" && !film.hidden);
}

export async function follow(onNews = () => {}) {
  for (;;) {
    const broadcast = await readBroadcast().catch((error) => error);
    if (broadcast instanceof Refused) return;
    if (!(broadcast instanceof Error)) {
      onNews(broadcast);
      for (const screen of screens) screen.show(broadcast.sides[screen.side]);
      if (broadcast.state === "cancelled" || (broadcast.recording && showRecording(broadcast.recording))) return;
    }
    // A studio that waits must learn quickly that the other side has gone live.
    await sleep(broadcast.state === "accepted" ? Math.min(0.5, chunkSeconds / 2) : chunkSeconds / 2);
  }
}

if (!document.getElementById("studio")) follow();
