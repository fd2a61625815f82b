import { attempt } from '../guest.ts';

export type Notes = ReturnType<typeof createNotes>;

type Key = 'reader' | 'forget' | 'spill' | 'visit' | `secret:${string}`;

/** Old libraries give arrays a `toJSON` that turns them into strings. The replacer goes round it. */
export const toJson = (value: object): string =>
  JSON.stringify(value, function (key) {
    return this[key];
  });

/**
 * Small JSON objects in localStorage, which every tab sees at once and a closing page can still write.
 * Where it is denied or full, they last as long as the page.
 */
export const createNotes = (prefix: string) => {
  const unwritten: Record<string, string> = {};

  const readNote = <Note>(key: Key): Partial<Note> =>
    attempt(() => JSON.parse(unwritten[prefix + key] ?? localStorage[prefix + key] ?? null)) ?? {};

  /** Changes some fields, or with no `changes` clears all. A note left empty is removed. */
  const writeNote = (key: Key, changes?: object): void =>
    attempt(() => {
      const text = toJson({ ...(changes && readNote(key)), ...changes });
      unwritten[prefix + key] = text;
      if (text === '{}') delete localStorage[prefix + key];
      else localStorage[prefix + key] = text;
      delete unwritten[prefix + key];
    });

  /**
   * All of the present reader's secrets. Tabs that start at the same instant may each make one, and send events
   * under it, before the last one's overwrites the rest. So each also has a note of its own.
   */
  const secrets = (): string[] =>
    Object.keys({ ...unwritten, ...attempt(() => localStorage) }).flatMap(
      (key) => key.split(`${prefix}secret:`)[1] ?? [],
    );

  return { readNote, writeNote, secrets };
};
