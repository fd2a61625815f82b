import { CompiledQuery, sql } from 'kysely';
import { expect, test } from 'vitest';
import { scanEvents } from '../../events/scan-events.ts';
import { readHistory } from '../../readers/history.ts';
import { DIALECTS, emptyStore } from '../../testing/stores.ts';

/** How many rows a plan read only to throw them away. */
const wasted = (plan) =>
  plan['Actual Loops'] *
    ((plan['Rows Removed by Filter'] ?? 0) + (plan['Rows Removed by Join Filter'] ?? 0)) +
  (plan.Plans ?? []).reduce((sum, part) => sum + wasted(part), 0);

test.runIf(DIALECTS.includes('postgres'))(
  'a site that is newer than the statistics is not read whole for one reader or one page',
  async () => {
    const { db } = await emptyStore('postgres');
    async function fill(site: string, readers: number) {
      await sql`insert into devices (site, source, reader, dropped, updated_at)
        select ${site}, 'device-' || n, 'user-' || n, 0, 0 from generate_series(1, ${readers}::integer) as n`.execute(
        db,
      );
      await sql`insert into batches (site, source, received_at)
        select site, source, random() * 1e6 from devices where site = ${site}`.execute(db);
      await sql`insert into batched_events (batch, id, sender, item, type, counted)
        select key, key, source, 'a', 'open', 1 from batches where site = ${site}`.execute(db);
    }
    await sql`alter table batches set (autovacuum_enabled = false)`.execute(db);
    await sql`alter table devices set (autovacuum_enabled = false)`.execute(db);
    await fill('old', 50_000);
    await sql`analyze`.execute(db);
    await fill('new', 3000);

    const queries = [];
    const watched = db.withPlugin({
      transformQuery({ node, queryId }) {
        queries.push(db.getExecutor().compileQuery(node, queryId));
        return node;
      },
      transformResult: async ({ result }) => result,
    });
    async function wasteOf(read: () => Promise<unknown>, which: number) {
      queries.length = 0;
      await read();
      const query = queries.at(which);
      const explain = CompiledQuery.raw(`explain (analyze, format json) ${query.sql}`, query.parameters);
      return wasted((await db.executeQuery(explain)).rows[0]['QUERY PLAN'][0].Plan);
    }
    expect(await wasteOf(() => readHistory(watched, 'new', 'user-7'), -1)).toBeLessThan(100);
    expect(await wasteOf(() => scanEvents(watched, 'new').next(), 0)).toBeLessThan(100);
  },
);
