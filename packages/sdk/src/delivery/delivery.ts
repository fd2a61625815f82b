import { type Batch, type BatchReceipt, DAY, MINUTE, type Proof, SECOND } from '@tactful/core';
import { attempt, coalesce, type Debug, within } from '../guest.ts';
import type { Reader } from '../reader.ts';
import { type Notes, toJson } from '../storage/notes.ts';
import { type Entry, type Queue, SLICE } from './queue.ts';

/** These blame the batch itself. Any other failure may pass, so it is retried. */
const isRefusal = (status: number) => [400, 413, 422].includes(status);

interface DeliveryOptions extends Notes, Reader, Queue {
  debug: Debug;
  /** The site's address at the collector, with a closing slash. Without one, nothing is sent. */
  api: string | undefined;
  clockShift: () => number;
}

/**
 * Sends erasures and events until the collector has confirmed them. Calls `onForgotten` when the collector says that
 * this device's reader was erased from elsewhere.
 */
export const createDelivery = (options: DeliveryOptions, onForgotten: () => void) => {
  const { api, debug, readNote, writeNote, reader, isRecording, isOwn, clockShift, save, oldest, settle } =
    options;
  let failures = 0;
  let batchSize = SLICE;
  /** Tracked since the last request. A closing page sends these without a look at IndexedDB. */
  let fresh: Entry[] = [];
  let hasMore = false;
  let retry: ReturnType<typeof setTimeout>;
  let draining: Promise<boolean> | undefined;

  /** What is left of a Retry-After. More than a day is a mistake, or a clock that was put back. */
  const pause = (): number => {
    const left = reader().pause! - Date.now();
    return left > 0 && left <= DAY ? left : 0;
  };

  /** Gives the answer to a success, null for a refusal, or undefined for a failure that may pass. */
  const post = (path: string, body: object) =>
    within(
      30 * SECOND,
      async (): Promise<Partial<BatchReceipt> | null | undefined> => {
        if (pause()) return;
        // Keepalive requests share 64 KiB with the page's own, so a retry does without.
        const response = await fetch(api + path, {
          method: 'POST',
          body: toJson(body),
          keepalive: !failures,
          // A backlog may go out from any page, whose address is no business of the collector's.
          referrerPolicy: 'origin',
        });
        const retryAfter = response.headers.get('retry-after');
        if (retryAfter && isRecording()) {
          writeNote('reader', { pause: Date.now() + +retryAfter * SECOND || Date.parse(retryAfter) });
        }
        const text = await response.text();
        debug(path, response.status, text);
        // Captive portals and some blockers answer 200 too, but not with JSON.
        return response.ok ? JSON.parse(text) : isRefusal(response.status) ? null : undefined;
      },
      debug,
    );

  /** Sends one batch of the first entry's owner, and says whether to carry on. */
  const send = async (entries: Entry[]): Promise<unknown> => {
    const { device, token } = entries[0]!;
    const batch = entries
      .filter((entry) => entry.device === device && entry.token === token)
      .slice(0, batchSize);
    hasMore ||= entries.length > batch.length;
    fresh = [];
    const shiftNow = clockShift();
    const answer = await post('events', {
      device,
      token,
      sentAt: Date.now(),
      events: batch.flatMap(({ event, shift }) =>
        event ? { ...event, time: event.time + shiftNow - shift } : [],
      ),
      dropped: reader().dropped,
    } satisfies Batch);
    if (answer === null) {
      // Halving finds the one bad event, and only that is given up.
      batchSize = batch.length >> 1;
      hasMore = true;
      if (batchSize) return true;
      batchSize = SLICE;
    } else if (answer?.forgotten && isOwn(batch[0]!)) onForgotten();
    if (answer !== undefined) await settle(batch);
    return answer;
  };

  const drain = async (): Promise<boolean> => {
    do {
      hasMore = false;
      await save();
      if (!api) break;
      const entries = await oldest();
      const [erasure] = Object.values(readNote('forget')) as Proof[];
      if (erasure) {
        if ((await post('reader/forget', erasure)) === undefined) return false;
        writeNote('forget', { [erasure.device]: undefined });
        hasMore = true;
      } else if (entries[0] && !(await send(entries))) return false;
      failures = 0;
    } while (hasMore);
    return true;
  };

  const flush = (): Promise<boolean> => {
    hasMore = true;
    draining ??= drain()
      .catch(debug)
      .then((isDone) => {
        draining = undefined;
        // Jitter keeps tabs and readers from coming back all at once.
        const backOff = Math.min(SECOND * 2 ** failures, 3 * MINUTE) * (1 + Math.random());
        attempt(() => {
          clearTimeout(retry);
          if (!isDone) retry = setTimeout(flush, pause() + backOff);
        });
        if (!isDone) failures++;
        return !!isDone;
      });
    return draining;
  };

  return {
    flush,
    /** Flushes in a second, unless a retry is already waiting. */
    schedule: coalesce(() => (draining || !failures) && flush(), SECOND),
    expect: (entry: Entry) => fresh.push(entry),
    /** For a page that may be closing: starts its request before it waits for anything. */
    sendNow: (): void => {
      fresh = fresh.filter(isOwn);
      if (fresh[0] && !failures) send(fresh);
    },
  };
};
