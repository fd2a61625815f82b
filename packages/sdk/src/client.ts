import { MAX_ID_LENGTH, MAX_NAME_LENGTH, SECOND, type TrackedEvent } from '@tactful/core';
import type { Context, Lazy, SharedContext } from './context.ts';
import { createClockShift } from './delivery/clock-shift.ts';
import { createDelivery } from './delivery/delivery.ts';
import { createQueue } from './delivery/queue.ts';
import { attempt, coalesce, type Debug, find, on, onContent, whenShown, within } from './guest.ts';
import { createReader, createSecret, identityIn, subjectOf } from './reader.ts';
import { createDatabase } from './storage/database.ts';
import { createNotes } from './storage/notes.ts';
import type { Change, Options, Tactful } from './types.ts';
import { unranked } from './unranked.ts';

const isName = (text: unknown, limit: number) => typeof text === 'string' && text && text.length <= limit;

/** Puts together the part of the SDK that every page loads. `load` fetches the rest. */
export const createClient = (
  options: Options,
  load: () => Promise<{ connect(context: SharedContext): Lazy }>,
): Context => {
  const { site, endpoint } = options;
  const name = `tactful:${site ?? 'local'}`;
  const consentRequired = !!options.consent;
  const api =
    site && endpoint && !(navigator as { globalPrivacyControl?: boolean }).globalPrivacyControl
      ? `${endpoint.replace(/\/$/, '')}/v1/sites/${site}/`
      : undefined;
  const debug: Debug = (...words) => {
    if (options.debug) console.info('[tactful]', ...words);
  };
  const page = `${attempt(createSecret)}`.slice(0, 12);
  // The 1 is the version of the notes' format.
  const notes = createNotes(`${name}:1:`);
  const { writeNote, secrets } = notes;
  const identity = createReader(notes, consentRequired);
  const { reader, isRecording } = identity;
  const database = createDatabase(name, debug, isRecording, () => delivery.schedule());
  const parts = { debug, ...notes, ...identity, ...database, page, api };
  const clockShift = createClockShift(parts);
  const queue = createQueue(parts);
  const delivery = createDelivery({ ...parts, ...queue, clockShift }, () => erase());
  const listeners = new Set<(change: Change) => void>();
  const saveSoon = coalesce(queue.save);
  let tick = 0;
  let leaving: Promise<void> | undefined;
  let heldToken: string | undefined;

  const announce = (change: Change = { kind: 'reader' }): void => {
    for (const listener of listeners) attempt(() => listener(change));
  };

  const leave = (): void => {
    leaving = undefined;
    clockShift();
    queue.spill();
    delivery.sendNow();
    queue.save();
  };

  const persist = (): void => {
    saveSoon();
    delivery.schedule();
    // A hidden page may never run another timer, so it acts as soon as the running script ends.
    if (document.hidden && !leaving) leaving = Promise.resolve().then(leave);
  };

  const createKey = (): string => {
    tick = Math.max(tick + 1, Date.now() * 1000);
    return tick.toString(36) + page;
  };

  const enqueue = (event?: TrackedEvent, device = identity.secret()): void => {
    const { token, user } = reader();
    const entry = { device, token, user, key: createKey(), event, shift: clockShift(), queued: !!api };
    queue.hold(entry);
    if (api) delivery.expect(entry);
    persist();
  };

  /** Leaves only what belongs to the browser, and not to one reader. */
  const startAfresh = (): void => {
    const { consent, shift } = reader();
    heldToken = undefined;
    writeNote('reader');
    writeNote('reader', { consent, shift });
    writeNote('visit');
    for (const device of secrets()) writeNote(`secret:${device}`);
  };

  const erase = (): void => {
    queue.evacuate(secrets(), reader().user).then(persist, debug);
    startAfresh();
    database.eraseDatabase();
    announce();
  };

  const ask = <Answer>(question: (lazy: Lazy) => Promise<Answer>) =>
    within(30 * SECOND, () => load().then((module) => question(module.connect(context))), debug);

  const sdk: Tactful = {
    track: whenShown((type, item, details) => {
      // Ids from a database are often numbers.
      if (typeof item === 'number') item = `${item}`;
      if (!isRecording()) return debug('not recorded: no consent', type, item);
      if (!isName(type, MAX_NAME_LENGTH) || !isName(item, MAX_ID_LENGTH)) {
        return debug('not recorded: bad name', type, item);
      }
      const event: TrackedEvent = {
        id: createKey(),
        type,
        item,
        time: Date.now(),
        via: details?.via?.toString(),
        seconds: Number(details?.seconds) || undefined,
      };
      enqueue(event);
      debug('recorded', type, item);
      announce({ kind: 'event', event });
    }),
    recommend: async (request) => (await ask((lazy) => lazy.recommend(request))) ?? [],
    rank: async (ids) => (await ask((lazy) => lazy.rank(ids))) ?? ids.map(unranked),
    suggest: async (request) => (await ask((lazy) => lazy.suggest(request))) ?? null,
    interests: async () => (await ask((lazy) => lazy.interests())) ?? [],
    export: async () => (await load()).connect(context).export(),
    identify: whenShown((token) => {
      const user = attempt(() => subjectOf(token));
      if (!user) return debug('bad token');
      const known = reader().user;
      if (known && known !== user) sdk.reset();
      heldToken = isRecording() ? undefined : token;
      if (heldToken) return;
      writeNote('reader', { token, user });
      if (known === user) return;
      identity.secret();
      for (const device of secrets()) enqueue(undefined, device);
      announce();
    }),
    reset: whenShown(() => {
      startAfresh();
      queue.spill();
      database.transact((_, history, kept) => [history.clear(), kept.clear()]);
      announce();
    }),
    consent: whenShown((given) => {
      if (given === true) {
        if (reader().consent) return;
        // The secret goes first, or each tab that hears of the consent would make its own.
        identity.secret();
        writeNote('reader', { consent: true });
        if (heldToken) sdk.identify(heldToken);
        announce();
      } else if (given === false && (isRecording() || reader().device)) {
        // Where consent is required, no note means no.
        writeNote('reader', { consent: consentRequired ? undefined : false, shift: undefined });
        sdk.forget();
      }
    }),
    forget: () => {
      for (const device of secrets()) {
        if (api) writeNote('forget', { [device]: { device, token: reader().token } });
      }
      erase();
      return delivery.flush();
    },
    // A request that was under way, and fails, has saved nothing that was tracked meanwhile.
    flush: () => delivery.flush().finally(queue.save),
    status: () => ({ mode: api ? 'collector' : 'local', consentRequired, recording: isRecording() }),
    subscribe: (listener) => {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
  const context: Context = { ...parts, ...queue, sdk, options, enqueue, announce };

  whenShown(() => {
    debug(sdk.status());
    queue.adopt();
    delivery.flush();
    on('pagehide', leave);
    on('visibilitychange', persist);
    on('online', delivery.flush);
    on<StorageEvent>('storage', ({ key, oldValue, newValue }) => {
      if (key === `${name}:1:reader` && identityIn(oldValue) !== identityIn(newValue)) announce();
    });

    let elements: unknown;
    onContent(() => {
      if (!elements && find('tactful-recommendations,tactful-suggestion')) {
        elements = ask((lazy) => lazy.elements());
      }
    });
  })();
  return context;
};
