// Tells the server how long this viewer has watched, and whether to the end.
import { request } from "./api.js";

const REPORT_SECONDS = 15;
const watch = document.getElementById("watch");
let seconds = Number(watch.dataset.seconds);
let isFinished = false;

function report() {
  const json = { seconds, is_finished: isFinished };
  // After a failure, the next report carries the total again.
  request("PUT", `/api/duels/${watch.dataset.duel}/view`, { json, keepalive: true }).catch(() => {});
}

const isPlaying = (video) => !video.paused && !video.ended && video.readyState >= video.HAVE_FUTURE_DATA;

setInterval(() => {
  if (![...watch.querySelectorAll("video")].some(isPlaying)) return;
  seconds += 1;
  if (seconds % REPORT_SECONDS === 0) report();
}, 1000);

function finish() {
  isFinished = true;
  report();
}

// `ended` does not bubble, so it is caught on the way down.
watch.addEventListener("ended", finish, { capture: true });
addEventListener("pagehide", report);
report();
