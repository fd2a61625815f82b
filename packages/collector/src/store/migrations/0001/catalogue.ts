import type { Schema } from '../schema.ts';

export interface CatalogueTables {
  feeds: {
    site: string;
    /** What the admin gave: the address of the feed, or of a page that leads to it. */
    address: string;
    /** The feed itself, once it is found. */
    url: string | null;
    /** The private host that the admin named, if they named one. */
    private_host: string | null;
    title: string;
    entries: number;
    etag: string | null;
    last_modified: string | null;
    checked_at: number | null;
    succeeded_at: number | null;
    next_poll_at: number;
    /** Failures since the last success. */
    failures: number;
    error: string | null;
    warning: string | null;
  };
  /** Each entry as its feed last gave it, to tell an edit from a repeat. It outlasts the feed, and the post's move. */
  feed_entries: { site: string; feed: string; item: string; key_hash: string | null; digest: string };
}

export async function createCatalogueTables({ siteTable }: Schema): Promise<void> {
  await siteTable('feeds', ['address'], {
    address: 'text',
    url: 'text?',
    private_host: 'text?',
    title: 'text',
    entries: 'integer',
    etag: 'text?',
    last_modified: 'text?',
    checked_at: 'bigint?',
    succeeded_at: 'bigint?',
    next_poll_at: 'bigint',
    failures: 'integer',
    error: 'text?',
    warning: 'text?',
  }).execute();

  await siteTable('feed_entries', ['item', 'feed'], {
    feed: 'text',
    item: 'text',
    key_hash: 'text?',
    digest: 'text',
  }).execute();
}
