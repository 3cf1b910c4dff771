// What every page does: tell the server our time zone, count down, confirm, and keep the bell fresh.
const language = document.documentElement.lang;
const UNREAD_MILLISECONDS = 30_000;

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `clipduel_zone=${zone}; path=/; max-age=31536000; samesite=lax`;

// The server's clock decides, however wrong this device's is.
const skew = Number(document.body.dataset.now) - Date.now() / 1000;
const days = new Intl.NumberFormat(language, { style: "unit", unit: "day", unitDisplay: "long", numberingSystem: "latn" });

function countDown() {
  for (const timer of document.querySelectorAll("[data-until]")) {
    const left = Math.max(0, Math.round(timer.dataset.until - skew - Date.now() / 1000));
    const clock = new Date(left * 1000).toISOString().slice(11, 19);
    timer.textContent = left < 86400 ? clock : `${days.format(Math.floor(left / 86400))} ${clock}`;
  }
}
countDown();
setInterval(countDown, 1000);
document.addEventListener("regions-changed", countDown);

const menu = document.querySelector(".menu");
document.addEventListener("click", (event) => {
  const question = event.target.closest("[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  if (menu && !menu.contains(event.target)) menu.open = false;
});
menu?.addEventListener("keydown", (event) => {
  if (event.key === "Escape") menu.open = false;
});

// The server would refuse a file that is too large before it has read the rest of the form.
document.addEventListener("change", ({ target }) => {
  const { mostBytes, tooLarge } = target.dataset;
  if (!mostBytes) return;
  target.setCustomValidity(target.files[0]?.size > mostBytes ? tooLarge : "");
  target.reportValidity();
});

const unread = document.getElementById("unread");
async function countUnread() {
  if (document.hidden) return;
  const response = await fetch("/api/notifications/unread").catch(() => null);
  if (!response?.ok) return;
  const count = await response.json();
  unread.textContent = count;
  unread.hidden = count === 0;
}
if (unread) setInterval(countUnread, UNREAD_MILLISECONDS);

// Video that a studio left unsent goes on uploading from any page.
const databases = await indexedDB.databases?.().catch(() => []);
if (databases?.some(({ name }) => name === `chunks-${document.body.dataset.viewer}`)) import("./chunk-uploader.js");
