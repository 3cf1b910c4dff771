// Unsent chunks in IndexedDB, so that they outlive the page. Each person who uses this browser has a database.
const opening = new Promise((resolve, reject) => {
  const open = indexedDB.open(`chunks-${document.body.dataset.viewer}`);
  open.onupgradeneeded = () => open.result.createObjectStore("chunks", { keyPath: ["duelId", "take", "number"] });
  open.onsuccess = () => resolve(open.result);
  open.onerror = () => reject(open.error);
});

async function transact(mode, operate) {
  const transaction = (await opening).transaction("chunks", mode);
  const operation = operate(transaction.objectStore("chunks"));
  transaction.commit(); // Without waiting for this page, which may be closing.
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(operation.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export const storeChunk = (chunk) => transact("readwrite", (store) => store.put(chunk));
export const deleteChunk = ({ duelId, take, number }) => transact("readwrite", (store) => store.delete([duelId, take, number]));
// In the order in which they were recorded.
export const storedChunks = () => transact("readonly", (store) => store.getAll());
