// Makes an element match a fresh copy by changing only what differs, so drafts, open boxes and the focus stay.
export const formKey = (form) => `${form.elements.do?.value} ${form.elements.target?.value}`;
export const draftsIn = (element) =>
  [...element.querySelectorAll("textarea, input[type=text]")].filter((field) => field.value !== field.defaultValue);

function keyOf(element) {
  const form = element.matches("form") ? element : element.matches("details") && element.querySelector("form");
  const name = form ? formKey(form) : element.matches("button, input") ? element.name : element.getAttribute("class");
  return `${element.tagName} ${element.getAttribute("id") ?? name}`;
}

function patchAttributes(element, fresh) {
  for (const name of new Set([...element.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === element.getAttribute(name)) continue;
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

export function patch(element, fresh) {
  if (element.isEqualNode(fresh)) return;
  patchAttributes(element, fresh);
  const unpaired = [...element.children];
  const pairs = [...fresh.childNodes].map((node) => {
    const index = node instanceof Element ? unpaired.findIndex((old) => keyOf(old) === keyOf(node)) : -1;
    return [node, index < 0 ? null : unpaired.splice(index, 1)[0]];
  });
  // What holds a draft stays, such as a comment that newer ones have pushed off the page.
  const kept = new Set(unpaired.filter((old) => draftsIn(old).length));
  for (const node of [...element.childNodes]) {
    if (!kept.has(node) && !pairs.some(([, old]) => old === node)) node.remove();
  }
  let cursor = element.firstChild;
  for (const [node, old] of pairs) {
    while (old && kept.has(cursor)) cursor = cursor.nextSibling;
    if (old) patch(old, node);
    // Moving an element takes its focus away, so one that is in place is left there.
    if (old && old === cursor) cursor = cursor.nextSibling;
    else element.insertBefore(old ?? node, cursor);
  }
}
