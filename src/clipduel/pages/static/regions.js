// Sends a duel page's forms and keeps its [data-region] parts fresh, so that the video never reloads.
const REFRESH_MILLISECONDS = 10_000;
const messages = document.getElementById("messages");
const shown = new Map(regionsOf(document).map((region) => [region.id, region.innerHTML]));
let latestRequest = 0;
let isSending = false;

function regionsOf(page) {
  return [...page.querySelectorAll("[data-region]")];
}

async function load(address, options) {
  const response = await fetch(address, { ...options, headers: { "X-Regions": "1" } });
  return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

function isInUse(region) {
  const isChanged = (field) => (field.type === "radio" ? field.checked : field.value !== field.defaultValue);
  return (
    region.querySelector("details[open], input:focus, textarea:focus") ||
    [...region.querySelectorAll("input, textarea")].some(isChanged)
  );
}

function nameOf(form) {
  return `${form.elements.do.value} ${form.elements.target.value}`;
}

function replace(region, fresh) {
  const focused = region.querySelector(":focus");
  shown.set(region.id, fresh.innerHTML);
  region.replaceWith(fresh);
  if (!focused) return;
  const twin = focused.form && [...fresh.querySelectorAll("form")].find((form) => nameOf(form) === nameOf(focused.form));
  fresh.tabIndex = -1;
  (twin?.querySelector("button") ?? fresh).focus({ preventScroll: true });
}

function show(page, sentFrom) {
  if (Boolean(page.getElementById("watch")) !== Boolean(document.getElementById("watch"))) return location.reload();
  for (const fresh of regionsOf(page)) {
    const region = document.getElementById(fresh.id);
    if (region === sentFrom || (shown.get(fresh.id) !== fresh.innerHTML && !isInUse(region))) replace(region, fresh);
  }
  document.dispatchEvent(new Event("regions-changed"));
}

function complain(text) {
  messages.replaceChildren(Object.assign(document.createElement("p"), { className: "alert", textContent: text }));
}

async function send(form) {
  const { response, page } = await load(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  if (!response.ok) return complain(page.getElementById("refusal").textContent);
  if (!page.getElementById("heading")) return location.assign(response.url);
  messages.replaceChildren(...page.getElementById("messages").children);
  show(page, form.closest("[data-region]"));
}

document.addEventListener("submit", async (event) => {
  if (!event.target.closest("[data-region]")) return;
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  latestRequest += 1;
  await send(event.target).catch(() => complain(messages.dataset.offline));
  isSending = false;
});

setInterval(async () => {
  if (document.hidden || isSending) return;
  const request = ++latestRequest;
  const loaded = await load(location.href).catch(() => null);
  if (loaded?.response.ok && request === latestRequest) show(loaded.page);
}, REFRESH_MILLISECONDS);
