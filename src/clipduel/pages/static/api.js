// Requests to the site's JSON API.
const csrfMeta = (page) => page.querySelector("meta[name=csrf]");

export const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

// A 4xx answer, which the server would give again. `refusal` holds its code, message and values.
export class RefusalError extends Error {
  constructor(refusal) {
    super(refusal.message);
    this.refusal = refusal;
  }
}

// Gives the response. Throws a RefusalError, or another error if trying again may help.
export async function request(method, url, options = {}) {
  try {
    return await send(method, url, options);
  } catch (error) {
    if (error.refusal?.code !== "csrf") throw error;
    await renewCsrfToken();
    return send(method, url, options);
  }
}

// Signing in again in another tab changes the token. Gives the new one.
export async function renewCsrfToken() {
  const response = await fetch(location.href, { headers: { "X-Regions": "1" }, signal: AbortSignal.timeout(20_000) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return (csrfMeta(document).content = csrfMeta(page).content);
}

async function send(method, url, { json, body, headers, keepalive, timeoutSeconds = 60 }) {
  const response = await fetch(url, {
    method,
    keepalive,
    body: json ? JSON.stringify(json) : body,
    headers: { ...(json && { "Content-Type": "application/json" }), ...headers, "X-CSRF-Token": csrfMeta(document).content },
    signal: AbortSignal.timeout(timeoutSeconds * 1000),
  });
  if (response.ok) return response;
  if (response.status >= 500 || [408, 429].includes(response.status)) throw new Error(response.statusText);
  throw new RefusalError(await response.json());
}
