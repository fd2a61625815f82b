import { attempt, type Debug, within } from '../guest.ts';

const STORES = ['outbox', 'history', 'kept'];
const PATIENCE = 3000;

export type Database = ReturnType<typeof createDatabase>;

/** Makes its requests at once, and returns those whose results it wants. */
type Work = (outbox: IDBObjectStore, history: IDBObjectStore, kept: IDBObjectStore) => IDBRequest[];

/** A request that fails aborts its transaction, so this covers every request in it. */
const completion = (transaction: IDBTransaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = reject;
  });

/**
 * IndexedDB that may be missing, denied, full, closed at any moment, or silent. Opening creates the database, so even
 * a read needs `isRecording`. `onRecovery` is called when it answers again, after it was given up on.
 */
export const createDatabase = (
  name: string,
  debug: Debug,
  isRecording: () => boolean,
  onRecovery: () => void,
) => {
  let connection: Promise<IDBDatabase> | undefined;
  let patience = PATIENCE;

  const disconnect = (): void => {
    connection?.then((database) => database.close()).catch(debug);
    connection = undefined;
  };

  const commit = async (work: Work): Promise<unknown[]> => {
    try {
      connection ??= new Promise((resolve, reject) => {
        const request = indexedDB.open(name, 1);
        request.onupgradeneeded = () => STORES.map((store) => request.result.createObjectStore(store));
        request.onsuccess = () => resolve(request.result);
        request.onerror = reject;
      });
      const database = await connection;
      // Another tab is erasing the database, or a newer Tactful is upgrading it.
      database.onversionchange = disconnect;
      const transaction = database.transaction(STORES, 'readwrite');
      const requests = work(...(STORES.map((store) => transaction.objectStore(store)) as Parameters<Work>));
      // Without this, leaving the page loses the write in Chromium, and hangs the next page in WebKit.
      transaction.commit();
      await completion(transaction);
      if (!patience) onRecovery();
      patience = PATIENCE;
      return requests.map((request) => request.result);
    } catch (error) {
      debug(error);
      disconnect();
      return [];
    }
  };

  return {
    /** Runs `work` in one transaction, after all earlier work. Gives no results if it was not committed. */
    transact: async <Results extends unknown[]>(work: Work): Promise<Partial<Results>> => {
      const results = isRecording() ? await within(patience, () => commit(work), debug) : [];
      if (!results) patience = 0;
      return (results ?? []) as Results;
    },

    /** The browser finishes this even if the page goes first. */
    eraseDatabase: (): void => {
      disconnect();
      attempt(() => indexedDB.deleteDatabase(name));
    },
  };
};
