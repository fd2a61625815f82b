import { eventsOfBatches, type StoredEvent } from '../events/scan-events.ts';
import { chunks } from '../store/chunks.ts';
import type { Db } from '../store/store.ts';
import { ownersOfSources } from './owners.ts';

/** The whole histories of a few hundred readers, on all of their devices, a page at a time. */
export async function* eventsOfReaders(
  db: Db,
  site: string,
  readers: string[],
): AsyncGenerator<StoredEvent[]> {
  const owners = await ownersOfSources(db, site, readers);
  for (const sources of chunks([...owners.keys()])) {
    const batches = await db
      .selectFrom('batches')
      .select(['key', 'source'])
      .where('site', '=', site)
      .where('source', 'in', sources)
      .execute();
    for (const some of chunks(batches))
      yield* eventsOfBatches(
        db,
        some.map((batch) => ({ ...batch, reader: owners.get(batch.source)! })),
      );
  }
}
