// An item that is deleted, hidden or given an earlier end must not wait for a training, which is slow and can fail.
import type { Withdrawals } from '@tactful/core';
import { sql } from 'kysely';
import { chunks } from '../store/chunks.ts';
import type { Db } from '../store/store.ts';

/** Notes that items were taken back, each as it was before. Call it once the site's revision has been raised. */
export async function recordWithdrawals(
  transaction: Db,
  site: string,
  items: { id: string; public: number }[],
): Promise<void> {
  const revision = sql<number>`coalesce((select revision from sites where id = ${site}), 0)`;
  for (const some of chunks(items)) {
    await transaction
      .insertInto('withdrawals')
      .values(some.map((item) => ({ site, item: item.id, revision, was_public: item.public })))
      .onConflict((conflict) =>
        conflict.columns(['site', 'item']).doUpdateSet({
          revision: sql`excluded.revision`,
          was_public: sql`withdrawals.was_public | excluded.was_public`,
        }),
      )
      .execute();
  }
}

/** What was taken back after a revision: from the `public` items, and from the `full` catalogue. */
export async function readWithdrawals(
  db: Db,
  site: string,
  after: number,
): Promise<{ public: Withdrawals; full: Withdrawals }> {
  const rows = await db
    .selectFrom('withdrawals')
    .leftJoin('items', (join) => join.on('items.site', '=', site).onRef('items.id', '=', 'item'))
    .select(['item', 'public', 'expires_at'])
    .where('withdrawals.site', '=', site)
    .where('revision', '>', after)
    .execute();
  const from = { public: new Map<string, number | null>(), full: new Map<string, number | null>() };
  for (const { item, public: isPublic, expires_at } of rows) {
    if (expires_at !== null) for (const part of [from.public, from.full]) part.set(item, expires_at);
    if (!isPublic) from.public.set(item, null);
    if (isPublic === null) from.full.set(item, null);
  }
  return from;
}

/** Drops the notes that the site's model has caught up with, unless feeds need them. */
export async function forgetWithdrawals(db: Db, site: string): Promise<void> {
  await db
    .deleteFrom('withdrawals')
    .where('site', '=', site)
    .where('revision', '<=', db.selectFrom('models').select('revision').where('site', '=', site))
    .where('was_public', '=', 0)
    .execute();
}

/** Those of `ids` that were ever taken back while they were public. */
export async function findWithdrawn(db: Db, site: string, ids: string[]): Promise<Set<string>> {
  const ofSite = db
    .selectFrom('withdrawals')
    .select('item')
    .where('site', '=', site)
    .where('was_public', '=', 1);
  const found: { item: string }[] = [];
  for (const some of chunks(ids)) found.push(...(await ofSite.where('item', 'in', some).execute()));
  return new Set(found.map(({ item }) => item));
}
