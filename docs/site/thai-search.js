// Thai has no spaces between words, and the search matches only the start of what stands between spaces.
// A wildcard before each Thai term of a query lets it match anywhere, as it does in Help.
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
  const isQuery = typeof message?.data === "string";
  const widened = isQuery ? { ...message, data: message.data.replace(/(^|\s)(?=\p{Script=Thai})/gu, "$1*") } : message;
  return post.call(this, widened, ...rest);
};
