import { type SelectQueryBuilder, sql } from 'kysely';
import type { Db, Tables } from '../store/store.ts';

type Keys = number[] | SelectQueryBuilder<Tables, 'batches', { key: number }>;

/** Deletes batches with their events, and returns how many events went. */
export async function deleteBatches(transaction: Db, keys: Keys): Promise<number> {
  const events = await transaction.deleteFrom('batched_events').where('batch', 'in', keys).executeTakeFirst();
  // On PostgreSQL a batch may have arrived since, and must not leave its events behind.
  const isEmpty = sql<boolean>`not exists (select 1 from batched_events where batch = key)`;
  await transaction.deleteFrom('batches').where('key', 'in', keys).where(isEmpty).execute();
  return Number(events.numDeletedRows);
}
