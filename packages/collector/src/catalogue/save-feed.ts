import type { Item } from '@tactful/core';
import { sql } from 'kysely';
import { hash } from '../access/hash.ts';
import type { Feed } from '../files/feed/read-feed.ts';
import { getItems, saveItems } from '../items/item-store.ts';
import { findWithdrawn } from '../items/withdrawals.ts';
import { chunks } from '../store/chunks.ts';
import type { Db, Tables } from '../store/store.ts';

type Entry = Tables['feed_entries'];

/** In place of a digest, where the post has left that address. */
const MOVED = 'moved';

interface Source {
  site: string;
  address: string;
}

/** Looks in all of the site's feeds, those since removed too. */
async function findEntries(
  db: Db,
  site: string,
  column: 'item' | 'key_hash',
  values: string[],
): Promise<Entry[]> {
  const found: Entry[] = [];
  const ofSite = db.selectFrom('feed_entries').selectAll().where('site', '=', site);
  for (const some of chunks(values)) found.push(...(await ofSite.where(column, 'in', some).execute()));
  return found;
}

/** The entries of a feed. A key that several share names none of them. */
function entriesOf({ site, address }: Source, { items, keys }: Feed): Entry[] {
  const uses = new Map<string | undefined, number>();
  for (const key of keys.values()) uses.set(key, (uses.get(key) ?? 0) + 1);
  return items.map((item) => {
    const key = keys.get(item.id);
    return {
      site,
      feed: address,
      item: item.id,
      key_hash: uses.get(key) === 1 ? hash(key!) : null,
      digest: hash(JSON.stringify(item)),
    };
  });
}

/** An edit brings new words, but undoes nothing that the backend decided, and does not make an item new. */
function edited(stored: Item, item: Item): Item {
  const dates = [stored.publishedAt, item.publishedAt].filter((date) => date !== undefined);
  return {
    ...item,
    publishedAt: dates.length ? Math.min(...dates) : undefined,
    expiresAt: stored.expiresAt,
    public: stored.public,
  };
}

/** For each of these entries that was at another address before, its id there. */
async function findMoves(db: Db, source: Source, added: Entry[], feed: Feed): Promise<Map<string, string>> {
  const current = new Set(feed.items.map(({ id }) => id));
  const byKey = new Map(added.flatMap(({ key_hash, item }) => (key_hash ? [[key_hash, item]] : [])));
  const earlier = await findEntries(db, source.site, 'key_hash', [...byKey.keys()]);
  return new Map(
    earlier
      .filter((entry) => entry.feed === source.address && !current.has(entry.item))
      .map(({ key_hash, item }) => [byKey.get(key_hash!)!, item]),
  );
}

/** Expires the items at addresses that posts have left, so that each post is offered once. */
async function retire(db: Db, source: Source, ids: string[], now: number): Promise<void> {
  const items = await getItems(db, source.site, ids);
  await saveItems(
    db,
    source.site,
    items.map((item) => ({ ...item, expiresAt: Math.min(now, item.expiresAt ?? now) })),
  );
  // Once no feed lists the old address, this post or another can take it up.
  const otherFeeds = db
    .selectFrom('feeds')
    .select('address')
    .where('site', '=', source.site)
    .where('address', '!=', source.address);
  for (const some of chunks(ids)) {
    await db
      .updateTable('feed_entries')
      .set({ key_hash: null, digest: MOVED })
      .where('site', '=', source.site)
      .where('feed', 'not in', otherFeeds)
      .where('item', 'in', some)
      .execute();
  }
}

/** Brings a feed's new and edited entries into the catalogue. Items that have left the feed stay. */
export async function saveFeed(transaction: Db, source: Source, feed: Feed, now: number): Promise<void> {
  const given = new Map(feed.items.map((item) => [item.id, item]));
  const entries = await findEntries(transaction, source.site, 'item', [...given.keys()]);
  const known = entries.filter(({ digest }) => digest !== MOVED);
  const digests = new Map(
    known.filter((entry) => entry.feed === source.address).map(({ item, digest }) => [item, digest]),
  );
  const changed = entriesOf(source, feed).filter(({ item, digest }) => digests.get(item) !== digest);
  const added = changed.filter(({ item }) => !digests.has(item));
  const moves = await findMoves(transaction, source, added, feed);
  const ids = changed.map(({ item }) => item);
  const listed = new Set(known.map(({ item }) => item));
  const left = new Set(entries.filter(({ digest }) => digest === MOVED).map(({ item }) => item));
  const withdrawn = await findWithdrawn(transaction, source.site, ids);
  const items = await getItems(transaction, source.site, [...ids, ...moves.values()]);
  const stored = new Map(items.map((item) => [item.id, item]));

  /** What the backend decided about a post stays with it, whichever feed lists it and wherever it moves. */
  function toSave(id: string): Item | [] {
    const item = given.get(id)!;
    const formerId = listed.has(id) || (withdrawn.has(id) && !left.has(id)) ? id : moves.get(id);
    const former = stored.get(formerId ?? id);
    // One whose item is gone was deleted on purpose, and stays deleted.
    if (formerId !== undefined) return former ? edited(former, item) : [];
    // An item that was never public becomes so, with the feed's words alone.
    return former && !left.has(id) ? { ...edited(former, item), public: true } : item;
  }
  await saveItems(transaction, source.site, ids.flatMap(toSave));
  await retire(transaction, source, [...moves.values()], now);
  for (const some of chunks(changed)) {
    await transaction
      .insertInto('feed_entries')
      .values(some)
      .onConflict((conflict) =>
        conflict
          .columns(['site', 'item', 'feed'])
          .doUpdateSet({ key_hash: sql`excluded.key_hash`, digest: sql`excluded.digest` }),
      )
      .execute();
  }
}
