// Keeps typed text when the page loads anew: after another of its forms, a change of language, or a sign-in.
// Forms in a [data-region] are sent without a new page, and regions.js keeps their drafts.
const storageKey = `form drafts ${document.body.dataset.viewer} ${location.pathname.replace(/\/avatar$/, "")}`;
const SENT = "form sent";
const FIELDS = "textarea, select, input:not([type=hidden], [type=password], [type=file], [autocomplete=one-time-code])";

const formName = (form) => `${form.elements.do?.value} ${form.elements.target?.value}`;
const isTick = (field) => ["checkbox", "radio"].includes(field.type);
const fieldName = (field) => (isTick(field) ? `${field.name} ${field.value}` : field.name);
const valueOf = (field) => (isTick(field) ? field.checked : field.value);

const fields = [...document.querySelectorAll(`form[method=post] :is(${FIELDS})`)].filter((field) => !field.closest("[data-region]"));
const edited = new Set();

function restore() {
  // The form that was sent is done with, unless it was refused or led to the sign-in page.
  const sent = JSON.parse(sessionStorage.getItem(SENT));
  sessionStorage.removeItem(SENT);
  if (sent && !document.querySelector("#refusal, #sign-in")) {
    const others = JSON.parse(sessionStorage.getItem(sent.storageKey) ?? "[]").filter(([form]) => form !== sent.form);
    sessionStorage.setItem(sent.storageKey, JSON.stringify(others));
  }
  if (!fields.length) return;
  for (const [form, name, value] of JSON.parse(sessionStorage.getItem(storageKey) ?? "[]")) {
    const field = fields.find((one) => formName(one.form) === form && fieldName(one) === name);
    if (!field) continue;
    field[isTick(field) ? "checked" : "value"] = value;
    field.closest("details")?.setAttribute("open", "");
    edited.add(field);
  }
  sessionStorage.removeItem(storageKey);
}

document.addEventListener("input", ({ target }) => fields.includes(target) && edited.add(target));

// On the window, so that a script that sends a form itself has had its turn.
addEventListener("submit", ({ target, defaultPrevented }) => {
  if (defaultPrevented) return;
  if (target.getAttribute("action") === "/sign-out") return sessionStorage.clear();
  const drafts = [...edited].map((field) => [formName(field.form), fieldName(field), valueOf(field)]);
  sessionStorage.setItem(storageKey, JSON.stringify(drafts));
  sessionStorage.setItem(SENT, JSON.stringify({ storageKey, form: formName(target) }));
});

restore();
