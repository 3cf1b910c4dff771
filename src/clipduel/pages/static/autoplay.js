// Browsers allow sound only after a touch. Until then videos play muted, and one button turns the sound on for all.
const button = document.getElementById("sound-on");
const muted = new Set();

export function autoplay(video) {
  video.play().catch((error) => {
    if (error.name !== "NotAllowedError" || video.muted) return;
    video.muted = true;
    video.addEventListener("volumechange", () => video.muted || unmuteAll());
    muted.add(video);
    button.hidden = false;
    autoplay(video);
  });
}

function unmuteAll() {
  for (const video of muted) {
    video.muted = false;
    if (!video.hidden) video.play().catch(console.warn);
  }
  muted.clear();
  button.hidden = true;
}

button.addEventListener("click", unmuteAll);
