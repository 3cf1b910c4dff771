// Messages are in the page, translated and hidden. This shows the named [data-say] elements of a box, and hides the rest.
export function showMessages(box, ...names) {
  for (const message of box.querySelectorAll("[data-say]")) message.hidden = !names.includes(message.dataset.say);
}
