import type { Proof } from '@tactful/core';
import type { Notes } from './storage/notes.ts';

/** What is remembered of the person at this browser. */
export interface ReaderNote extends Partial<Proof> {
  /** The signed-in reader's id, a character for each byte of its UTF-8. */
  user?: string | undefined;
  consent?: boolean | undefined;
  /** How many events have fallen off the full queue, and off the full history. */
  dropped?: number | undefined;
  trimmed?: number | undefined;
  /** The end of a Retry-After, which other tabs and later pages keep too. */
  pause?: number | undefined;
  /** The sum of the changes of the device's clock that pages have seen. It outlasts a reader, as queued events do. */
  shift?: number | undefined;
}

/** 128 random bits. `randomUUID` is missing on plain HTTP. */
export const createSecret = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** Whom a token names. The collector checks its signature; here it only tells one reader from the next. */
export const subjectOf = (token: string): string =>
  JSON.parse(atob(token.split('.')[1]!.replace(/-/g, '+').replace(/_/g, '/'))).sub;

/** The part of a stored note that says who is reading. A renewed token or a new count leaves it as it was. */
export const identityIn = (note: string | null): string =>
  JSON.stringify(JSON.parse(note!), ['device', 'user', 'consent']);

export type Reader = ReturnType<typeof createReader>;

/** The note is read afresh at each use, so that what one tab does holds in all. */
export const createReader = ({ readNote, writeNote }: Notes, consentRequired: boolean) => {
  const reader = (): ReaderNote => readNote('reader');
  /** Whether a secret is one of the present reader's. */
  const isOwn = ({ device }: ReaderNote) => readNote<Proof>(`secret:${device}`).device;

  return {
    reader,
    isOwn,
    isRecording: (): boolean => reader().consent ?? !consentRequired,
    /** The secret is made on first need, by an event, a consent or a question. */
    secret: (): string => {
      if (!isOwn(reader())) {
        const device = createSecret();
        writeNote(`secret:${device}`, { device });
        writeNote('reader', { device });
      }
      return reader().device!;
    },
  };
};
