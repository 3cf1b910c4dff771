// A recorder cuts its chunks anywhere, and only the first has a header. These find where playing can begin.
const spells = (bytes, at, word) => [...word].every((letter, index) => bytes[at + index] === letter.charCodeAt(0));

// A WebM cluster: its id, its size in 1 to 8 bytes, and its time.
function isCluster(bytes, at) {
  if (bytes[at] !== 0x1f || !spells(bytes, at, "\x1f\x43\xb6\x75")) return false;
  return bytes[at + 4 + Math.clz32(bytes[at + 4]) - 23] === 0xe7;
}

// An MP4 fragment: a moof box that opens with an mfhd box.
const isFragment = (bytes, at) => bytes[at + 4] === 0x6d && spells(bytes, at + 4, "moof") && spells(bytes, at + 12, "mfhd");

// The place of the first cluster or fragment, or -1. In a take's first bytes, all before it is the header.
export function firstMediaSegment(bytes, mediaType) {
  const isSegment = mediaType.startsWith("video/mp4") ? isFragment : isCluster;
  return bytes.findIndex((_, at) => isSegment(bytes, at));
}

export function concatBytes(first, second) {
  const bytes = new Uint8Array(first.length + second.length);
  bytes.set(first);
  bytes.set(second, first.length);
  return bytes;
}
