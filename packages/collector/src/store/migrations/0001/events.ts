import { sql } from 'kysely';
import type { Schema } from '../schema.ts';

/** What one source added in one commit. */
export interface BatchColumns {
  site: string;
  /** A device, or the user that a backend or a file named. An event never moves: `devices` joins them. */
  source: string;
  received_at: number;
}

export interface EventColumns {
  id: string;
  item: string;
  type: string;
  time: number | null;
  seconds: number | null;
  via: string | null;
  /** 0 where the event shapes only its own reader's answers, and not the model. */
  counted: number;
}

export interface EventTables {
  batches: BatchColumns & { key: number };
  /** `sender` stands for the batch's site and source, within which an id is unique. */
  batched_events: EventColumns & { batch: number; sender: string };
  /** A view of the two, through which events are read. */
  events: BatchColumns & EventColumns & { batch: number };
  devices: {
    site: string;
    source: string;
    /** The signed-in reader that the device belongs to. */
    reader: string | null;
    /** Events that its full queue lost. */
    dropped: number;
    updated_at: number;
  };
  /** Keeps late events from bringing an erased reader back. */
  erasures: { site: string; source_hash: string; erased_at: number };
  refusals: { site: string; reason: string; detail: string; count: number; last_at: number };
}

/**
 * Events are laid out so that a write touches few pages. Their rows are appended, and so are the entries of the
 * index that finds a resent one, since a page's ids start with the time. Only one small entry for each batch,
 * by which a reader's history is found, lands at a random place.
 */
async function createEvents({ db, dialect, table, index, siteIndex }: Schema): Promise<void> {
  await table('batches', [], {
    key: 'serial',
    site: 'text',
    source: 'text',
    received_at: 'bigint',
  }).execute();
  await siteIndex('batches', 'by_source', ['source']).execute();
  await siteIndex('batches', 'by_arrival', ['received_at', 'key']).execute();

  await table('batched_events', ['batch', 'id'], {
    batch: 'bigint',
    id: 'code',
    sender: 'code',
    item: 'text',
    type: 'text',
    time: 'bigint?',
    seconds: 'double?',
    via: 'text?',
    counted: 'integer',
  })
    .modifyEnd(sql.raw(dialect === 'sqlite' ? 'without rowid' : ''))
    .execute();
  await index('batched_events', 'once', ['id', 'sender']).unique().execute();

  await sql`create view events as
    select site, source, received_at, batch, id, item, type, time, seconds, via, counted
    from batches join batched_events on batch = key`.execute(db);
}

export async function createEventTables(schema: Schema): Promise<void> {
  const { siteTable, siteIndex } = schema;
  await createEvents(schema);

  await siteTable('devices', ['source'], {
    source: 'text',
    reader: 'text?',
    dropped: 'integer',
    updated_at: 'bigint',
  }).execute();
  await siteIndex('devices', 'by_reader', ['reader']).execute();

  await siteTable('erasures', ['source_hash'], { source_hash: 'text', erased_at: 'bigint' }).execute();

  await siteTable('refusals', ['reason', 'detail'], {
    reason: 'text',
    detail: 'text',
    count: 'bigint',
    last_at: 'bigint',
  }).execute();
}
