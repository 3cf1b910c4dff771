// Sends a duel page's forms and keeps its [data-region] parts fresh, so that the video never reloads.
import { renewCsrfToken } from "./api.js";
import { draftsIn, formKey, patch } from "./dom-patch.js";

// A studio is one of two, while viewers are many.
const REFRESH_MILLISECONDS = document.getElementById("studio") ? 3000 : 10_000;
const DRAFTS = `region drafts ${document.body.dataset.viewer} ${location.pathname}`;
const messages = document.getElementById("messages");
const sending = new Set();
let latestRequest = 0;

async function load(address, options) {
  const response = await fetch(address, { ...options, headers: { "X-Regions": "1" } });
  return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

const draftKey = (field) => `${formKey(field.form)} ${field.name}`;

function saveDrafts() {
  const drafts = draftsIn(document).map((field) => [draftKey(field), field.value]);
  if (drafts.length) sessionStorage.setItem(DRAFTS, JSON.stringify(drafts));
}

function restoreDrafts() {
  const drafts = new Map(JSON.parse(sessionStorage.getItem(DRAFTS)));
  sessionStorage.removeItem(DRAFTS);
  for (const field of document.querySelectorAll("[data-region] form :is(textarea, input[type=text])")) {
    if (!drafts.has(draftKey(field))) continue;
    field.value = drafts.get(draftKey(field));
    field.closest("details")?.setAttribute("open", "");
  }
}

function show(page) {
  // The duel has gone live, and its page is another one.
  if (Boolean(page.getElementById("watch")) !== Boolean(document.getElementById("watch"))) {
    saveDrafts();
    return location.reload();
  }
  for (const fresh of page.querySelectorAll("[data-region]")) {
    const region = document.getElementById(fresh.id);
    if (region) patch(region, fresh);
  }
  document.dispatchEvent(new Event("regions-changed"));
}

function showError(text) {
  messages.replaceChildren(Object.assign(document.createElement("p"), { className: "alert", textContent: text }));
}

async function send(form) {
  const { response, page } = await load(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  const token = response.status === 403 && (await renewCsrfToken());
  if (token && token !== form.elements.csrf.value) {
    form.elements.csrf.value = token;
    return send(form);
  }
  if (!response.ok) return showError(page.getElementById("refusal").textContent);
  if (page.getElementById("sign-in")) saveDrafts();
  if (!page.getElementById("heading")) return location.assign(response.url);
  messages.replaceChildren(...page.getElementById("messages").children);
  form.reset();
  form.closest("details")?.removeAttribute("open");
  show(page);
}

async function refresh() {
  if (document.hidden || sending.size) return;
  const request = ++latestRequest;
  const loaded = await load(location.href).catch(() => null);
  if (!loaded || request !== latestRequest) return;
  if (loaded.response.ok) return show(loaded.page);
  const isUntold = loaded.response.status === 404 && document.dispatchEvent(new Event("page-not-found", { cancelable: true }));
  if (isUntold) showError(loaded.page.getElementById("refusal").textContent);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.closest("[data-region]")) return;
  event.preventDefault();
  if (sending.has(form)) return;
  sending.add(form);
  latestRequest += 1;
  await send(form).catch(() => showError(messages.dataset.offline));
  sending.delete(form);
});

document.addEventListener("regions-stale", refresh);
setInterval(refresh, REFRESH_MILLISECONDS);
restoreDrafts();
