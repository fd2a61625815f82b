import type { ReaderRecord } from '@tactful/core';
import type { VisitNote } from '../capture/visit.ts';
import type { SharedContext } from '../context.ts';
import type { Entry } from '../delivery/queue.ts';
import type { Host } from '../host.ts';
import type { ReaderNote } from '../reader.ts';
import type { ReaderExport } from '../types.ts';
import type { Kept } from './host.ts';
import { post } from './post.ts';

/** Adds the lists of one record to those of another. */
function merge(record: ReaderRecord, other: ReaderRecord): ReaderRecord {
  const lists = Object.entries(other).flatMap(([part, list]) =>
    Array.isArray(list) ? [[part, [record[part] ?? [], list].flat()]] : [],
  );
  return { ...record, ...Object.fromEntries(lists) };
}

async function collectorRecord({ api, secrets }: SharedContext, host: Host): Promise<ReaderRecord> {
  const { device, token } = host.proof()!;
  const otherSecrets = secrets().filter((secret) => secret !== device);
  let caveat: { note: string } | undefined;
  const record = await host.post<ReaderRecord>('reader/export', {}, () => {
    caveat = { note: 'The sign-in has lapsed, so this holds only what this browser sent.' };
  });
  // A good token reaches all the secrets that it was joined to. Without one, each reaches only what it sent.
  if (token && !caveat) return record;
  const others = otherSecrets.map((secret) => post<ReaderRecord>(`${api}reader/export`, { device: secret }));
  return { ...(await Promise.all(others)).reduce(merge, record), ...caveat };
}

/** All that is held about this reader, less the secret and the token: an export gets passed around. */
export async function exportReader(context: SharedContext, host: Host): Promise<ReaderExport> {
  const { sdk, readNote, transact, held, isOwn } = context;
  await sdk.flush();
  const { device, user, consent, dropped = 0, trimmed = 0 } = readNote<ReaderNote>('reader');
  const [outbox = [], names = [], kept = []] = await transact<[Entry[], string[], Kept[]]>(
    (outbox, _, kept) => [outbox.getAll(), kept.getAllKeys(), kept.getAll()],
  );
  const entries = new Map([...outbox, ...held()].map((entry) => [entry.key, entry]));

  return {
    device: {
      events: await host.history(),
      queued: [...entries.values()].flatMap((entry) => (entry.queued && isOwn(entry) && entry.event) || []),
      dropped: { queue: dropped, history: trimmed },
      user: user && new TextDecoder().decode(Uint8Array.from(user, (byte) => byte.charCodeAt(0))),
      consent,
      recentItems: readNote<VisitNote>('visit').events?.map(([, event]) => event) ?? [],
      learned: Object.fromEntries(
        kept.flatMap((record, index) =>
          isOwn(record) && names[index] !== 'snapshot' ? [[names[index], record.value]] : [],
        ),
      ),
    },
    collector: device && host.proof() ? await collectorRecord(context, host) : null,
  };
}
