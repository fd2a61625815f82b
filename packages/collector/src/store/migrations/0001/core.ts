import { sql } from 'kysely';
import type { Schema } from '../schema.ts';

export interface CoreTables {
  sites: {
    id: string;
    name: string;
    origins: string;
    keys: string;
    settings: string;
    /** Rises with each change that the next model must show soon: items, settings, imports, erasures. */
    revision: number;
    created_at: number;
  };
  items: {
    site: string;
    id: string;
    title: string;
    text: string | null;
    url: string | null;
    published_at: number | null;
    expires_at: number | null;
    lang: string | null;
    image: string | null;
    public: number;
  };
  /** Each time that an item was deleted, hidden or given an earlier end. */
  withdrawals: {
    site: string;
    item: string;
    /** The site's, with this change. */
    revision: number;
    /** Such a row outlasts the next training, so that no feed undoes it. */
    was_public: number;
    /** Null where it was deleted. */
    is_public: number | null;
    expires_at: number | null;
  };
  models: {
    site: string;
    trained_at: number;
    /** The site's, when the training began. */
    revision: number;
    format: number;
    etag: string;
    validation: string;
    /** snapshot.json, gzipped. */
    snapshot: Uint8Array;
    /** Of its pieces. */
    version: string;
  };
  /** Large values, cut up. `place` is where in its part a piece starts. */
  pieces: {
    site: string;
    owner: 'models' | 'profiles';
    version: string;
    part: string;
    place: number;
    bytes: Uint8Array;
  };
  /** The last attempt, which may have failed. */
  trainings: { site: string; revision: number; started_at: number; duration: number; error: string | null };
  leases: { name: string; holder: string; expires_at: number };
}

export async function createCoreTables({
  db,
  dialect,
  table,
  index,
  siteTable,
  siteIndex,
}: Schema): Promise<void> {
  await table('sites', ['id'], {
    id: 'text',
    name: 'text',
    origins: 'text',
    keys: 'text',
    settings: 'text',
    revision: 'bigint',
    created_at: 'bigint',
  }).execute();
  await index('sites', 'by_name', ['name']).unique().execute();

  await siteTable('items', ['id'], {
    id: 'text',
    title: 'text',
    url: 'text?',
    published_at: 'bigint?',
    expires_at: 'bigint?',
    lang: 'text?',
    image: 'text?',
    public: 'integer',
    text: 'text?',
  }).execute();
  await siteIndex('items', 'by_publication', ['published_at']).execute();

  await siteTable('withdrawals', ['item', 'revision'], {
    item: 'text',
    revision: 'bigint',
    was_public: 'integer',
    is_public: 'integer?',
    expires_at: 'bigint?',
  }).execute();
  await siteIndex('withdrawals', 'by_revision', ['revision']).execute();

  await siteTable('models', [], {
    trained_at: 'bigint',
    revision: 'bigint',
    format: 'integer',
    etag: 'text',
    validation: 'text',
    version: 'code',
    snapshot: 'bytes',
  }).execute();

  await siteTable('pieces', ['owner', 'version', 'part', 'place'], {
    owner: 'text',
    version: 'code',
    part: 'text',
    place: 'bigint',
    bytes: 'bytes',
  }).execute();
  // Models hardly compress, and the server would try at full priority while requests wait.
  if (dialect === 'postgres') await sql`alter table pieces alter bytes set storage external`.execute(db);

  await siteTable('trainings', [], {
    revision: 'bigint',
    started_at: 'bigint',
    duration: 'bigint',
    error: 'text?',
  }).execute();

  await table('leases', ['name'], { name: 'text', holder: 'text', expires_at: 'bigint' }).execute();
}
