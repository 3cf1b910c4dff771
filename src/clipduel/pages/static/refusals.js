// A refusal of the JSON API, in the page's language.
let words;

export async function explain({ code, message, values = {} }) {
  words ??= await fetch("/refusals.json").then((response) => response.json()).catch(() => undefined);
  const sentence = words?.sentences[code];
  return sentence?.replace(/\{(\w+)\}/g, (_, name) => words[name]?.[values[name]] ?? values[name]) ?? message;
}
