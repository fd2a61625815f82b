import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { saveEvents } from '../events/save-events.ts';
import { DIALECTS } from '../testing/stores.ts';
import { testCollector } from '../testing/test-collector.ts';

describe.each(DIALECTS)('on %s', (dialect) => {
  async function twoSites() {
    const collector = await testCollector(dialect);
    const { db } = collector.services.store;
    const removed = await collector.addSite();
    await collector.site.visitor().send({ item: 'kept' });
    await removed.visitor().send({ item: 'gone' });
    const storedItems = () => db.selectFrom('batched_events').select('item').execute();
    return { ...collector, db, removed, storedItems };
  }

  test("removing a site deletes its events, and nothing from another program's table", async () => {
    const { services, db, removed, storedItems } = await twoSites();
    await sql`create table orders (site text)`.execute(db);
    await sql`insert into orders values (${removed.id})`.execute(db);

    await services.sites.remove(removed.id);
    expect(await storedItems()).toEqual([{ item: 'kept' }]);
    expect((await sql`select * from orders`.execute(db)).rows).toHaveLength(1);
  });

  test('a site that is removed while its events keep coming leaves none of them', async () => {
    const { services, removed, storedItems, runJob } = await twoSites();
    const event = (id: string) => ({ id, user: 'ada', item: 'gone', type: 'open' });
    await saveEvents(
      services,
      removed.id,
      Array.from({ length: 5000 }, (_, n) => event(`old-${n}`)),
    );
    let isRemoving = true;
    const removal = services.sites.remove(removed.id).finally(() => {
      isRemoving = false;
    });
    // As another collector would, whose cache still holds the site.
    for (let n = 0; isRemoving && n < 200; n++) await saveEvents(services, removed.id, [event(`new-${n}`)]);
    await removal;

    await runJob('retention');
    expect(await storedItems()).toEqual([{ item: 'kept' }]);
  });

  test('what is written for a site after its removal is swept away, and nothing else', async () => {
    const { db, removed, storedItems, runJob } = await twoSites();
    await db.deleteFrom('sites').where('id', '=', removed.id).execute();

    await runJob('retention');
    expect(await storedItems()).toEqual([{ item: 'kept' }]);
  });
});
