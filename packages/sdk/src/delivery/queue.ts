import type { Proof, TrackedEvent } from '@tactful/core';
import type { Debug } from '../guest.ts';
import type { Reader } from '../reader.ts';
import type { Database } from '../storage/database.ts';
import type { Notes } from '../storage/notes.ts';

/** Events in the outbox, and in the history. */
const BOUND = 5000;
/** Entries in one transaction or one batch: too few to make a long task. */
export const SLICE = 100;

/** An event, with the proof of the reader who made it. Without an event, it announces a sign-in. */
export interface Entry extends Proof {
  /** Whom the token names. */
  user?: string | undefined;
  /** Sorts by time. */
  key: string;
  event?: TrackedEvent | undefined;
  /** How far the device's clock had been changed when this was recorded. */
  shift: number;
  /** The collector has yet to confirm it. */
  queued: boolean;
}

export type Queue = ReturnType<typeof createQueue>;

interface QueueOptions extends Notes, Reader, Database {
  debug: Debug;
  /** Tells this page's spill from those of other tabs. */
  page: string;
}

/**
 * The outbox and the history. An entry stays in memory until IndexedDB has it. A closing page cannot wait for
 * that, so it spills the rest to localStorage, where the next page finds it.
 */
export const createQueue = ({
  debug,
  readNote,
  writeNote,
  reader,
  isRecording,
  isOwn,
  transact,
  page,
}: QueueOptions) => {
  let memory: Entry[] = [];
  let saving = Promise.resolve();

  const countDrops = (counter: 'dropped' | 'trimmed', { length }: unknown[]): void => {
    if (!length) return;
    writeNote('reader', { [counter]: (reader()[counter] ?? 0) + length });
    debug(counter, length);
  };

  /** What is in memory, less what a reset or a withdrawal in any tab has done away with. */
  const held = (): Entry[] => {
    memory = isRecording() ? memory.filter((entry) => entry.queued || isOwn(entry)) : [];
    const lost = memory.splice(0, memory.length - BOUND);
    countDrops('trimmed', lost);
    countDrops(
      'dropped',
      lost.filter((entry) => entry.queued),
    );
    return memory;
  };

  const spill = (): void => writeNote('spill', { [page]: held()[0] && memory });

  /** Takes over what any page has spilled, or the part of it that `sift` lets through. */
  const adopt = (sift = (entries: Entry[]) => entries): void => {
    spill();
    memory = sift((Object.values(readNote('spill')) as Entry[][]).flat());
    writeNote('spill');
    spill();
  };

  const remove = (store: 0 | 1, keys: string[]) =>
    transact((...stores) => keys.map((key) => stores[store].delete(key)));

  const trim = async (store: 0 | 1, size: number): Promise<void> => {
    if (size <= BOUND) return;
    const [keys = []] = await transact<[string[]]>((...stores) => [
      stores[store].getAllKeys(null, size - BOUND),
    ]);
    countDrops(store ? 'trimmed' : 'dropped', keys);
    remove(store, keys);
  };

  const write = async (): Promise<void> => {
    let entries = held();
    const sizes =
      entries[0] &&
      (await transact<[number, number]>((outbox, history) => {
        entries = held().slice(0, SLICE);
        for (const entry of entries) {
          const { device, event } = entry;
          if (entry.queued) outbox.put(entry, entry.key);
          if (event && isOwn(entry)) history.put({ device, event }, event.id);
        }
        return [outbox.count(), history.count()];
      }));
    if (sizes?.length) {
      memory = memory.filter((entry) => !entries.includes(entry));
      await trim(0, sizes[0]!);
      await trim(1, sizes[1]!);
      if (entries[SLICE - 1]) return write();
    }
    spill();
  };

  return {
    held,
    spill,
    adopt,
    hold: (entry: Entry) => memory.push(entry),

    /** One at a time, or two would count the same drops. */
    save: (): Promise<void> => {
      saving = saving.then(write).catch(debug);
      return saving;
    },

    /**
     * Drops a reader's entries, and moves all others from the outbox to memory, so that the database can be deleted.
     * Their `user` may have been signed in here before, under a secret that a reset has since put aside.
     */
    evacuate: async (secrets: string[], user: string | undefined): Promise<void> => {
      const ofOthers = (entries: Entry[]): Entry[] => {
        const erased = new Set(secrets);
        for (const entry of entries) if (user && entry.user === user) erased.add(entry.device);
        return entries.filter((entry) => !erased.has(entry.device));
      };
      adopt(ofOthers);
      const [stored = []] = await transact<[Entry[]]>((outbox) => [outbox.getAll()]);
      memory = [...ofOthers(stored), ...held()];
    },

    /** The oldest entries that wait for the collector: more than a batch, if there are more. */
    oldest: async (): Promise<Entry[]> => {
      const [stored = []] = await transact<[Entry[]]>((outbox) => [outbox.getAll(null, SLICE + 1)]);
      return [...stored, ...held().filter((entry) => entry.queued)];
    },

    settle: (entries: Entry[]): Promise<unknown> => {
      const keys = entries.map((entry) => entry.key);
      for (const entry of memory) if (keys.includes(entry.key)) entry.queued = false;
      return remove(0, keys);
    },
  };
};
