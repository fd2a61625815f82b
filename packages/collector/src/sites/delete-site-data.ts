import { deleteBatches } from '../events/delete-batches.ts';
import type { Db, Tables } from '../store/store.ts';

type SiteTable = Exclude<
  {
    [Name in keyof Tables]: Tables[Name] extends { site: string } ? Name : never;
  }[keyof Tables],
  'events'
>;

// Named, and not found by introspection, so that another program's table in the same database is never touched.
const SITE_TABLES: Record<SiteTable, true> = {
  items: true,
  batches: true,
  devices: true,
  erasures: true,
  refusals: true,
  models: true,
  pieces: true,
  trainings: true,
  feeds: true,
  feed_entries: true,
  opportunities: true,
  guides: true,
  guide_tallies: true,
  notifications: true,
  audience_pages: true,
  deliveries: true,
  reader_zones: true,
  webhooks: true,
  profiles: true,
  rollups: true,
  hourly_events: true,
  list_readers: true,
};

const tables = Object.keys(SITE_TABLES) as SiteTable[];

/** Deletes all that belongs to a site, but not the site itself. */
export async function deleteSiteData(transaction: Db, site: string): Promise<void> {
  await deleteBatches(transaction, transaction.selectFrom('batches').select('key').where('site', '=', site));
  for (const table of tables) await transaction.deleteFrom(table).where('site', '=', site).execute();
}

/** Deletes what a trainer or another collector wrote for a site just after it was removed. */
export async function sweepRemovedSites(db: Db): Promise<void> {
  for (const table of tables) {
    // Steps from site to site along the table's key, and so never reads all of its rows.
    const siteAfter = (site: string) =>
      db
        .selectFrom(table)
        .select('site')
        .where('site', '>', site)
        .orderBy('site')
        .limit(1)
        .executeTakeFirst();
    for (let row = await siteAfter(''); row; row = await siteAfter(row.site)) {
      const { site } = row;
      const exists = await db.selectFrom('sites').select('id').where('id', '=', site).executeTakeFirst();
      if (!exists) await db.transaction().execute((transaction) => deleteSiteData(transaction, site));
    }
  }
}
