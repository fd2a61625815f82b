import { proofSchema, provenReader, type Visitor } from '../access/proof.ts';
import type { Api } from '../http/api.ts';
import type { Services } from '../services.ts';
import { readHistory } from './history.ts';
import { ownerOf } from './owners.ts';
import { exportReader, forgetReaders } from './rights.ts';
import { forgottenSchema, rankedSchema, rankFields, recommendFields, recordSchema } from './schemas.ts';

const ERASED_DEVICE_ONLY = 'A request to be forgotten, which could erase only the device that sent it.';

/** What a reader may ask about themselves. */
export function addPageRoutes(api: Api, services: Services): void {
  const { store, clock, models, refusals } = services;

  async function readerBehind(site: string, visitor: Visitor) {
    const now = clock();
    return { now, history: await readHistory(store.db, site, provenReader(visitor, now)) };
  }

  api.page(
    {
      path: '/reader/recommend',
      summary: "Recommend public items, exactly as the reader's browser would",
      body: proofSchema.extend(recommendFields),
      reply: rankedSchema,
    },
    async ({ site, visitor, body: { count, current } }) => {
      const reader = await readerBehind(site.id, visitor);
      const ranker = await (await models.require(site.id)).publicRanker();
      return { items: ranker.recommend({ ...reader, current }, { count }) };
    },
  );

  api.page(
    {
      path: '/reader/rank',
      summary: 'Order a list of ids, private ones too',
      body: proofSchema.extend(rankFields),
      reply: rankedSchema,
    },
    async ({ site, visitor, body: { ids } }) => {
      const reader = await readerBehind(site.id, visitor);
      const model = await models.require(site.id);
      // The whole model gives only the order and the score. Its titles and reasons could quote private items.
      const publicly = new Map((await model.publicRanker()).rank(reader, ids).map((item) => [item.id, item]));
      const ranked = (await model.ranker()).rank(reader, ids);
      return { items: ranked.map(({ id, score }) => ({ ...publicly.get(id)!, score })) };
    },
  );

  api.page(
    {
      path: '/reader/export',
      summary: 'Get all that is held on the reader',
      body: proofSchema,
      reply: recordSchema,
    },
    ({ site, visitor }) => exportReader(services, site.id, provenReader(visitor, clock())),
  );

  api.page(
    {
      path: '/reader/forget',
      summary: 'Erase the reader and this device',
      body: proofSchema,
      reply: forgottenSchema,
    },
    async ({ site, visitor }) => {
      const { device, claims } = visitor;
      const owner = await ownerOf(store.db, site.id, device);
      // The request may have waited in a queue, so an expired token will do on a device that it had joined.
      const speaksForUser = claims && (clock() < claims.expiresAt || owner === claims.user);
      if (visitor.hasForgedToken) refusals.record(site.id, 'bad-token', ERASED_DEVICE_ONLY);
      const readers = speaksForUser ? [claims.user] : [];
      // A second reader on the same secret has none of their events under it.
      if (!(speaksForUser && owner)) readers.push(device);
      return { erasedEvents: await forgetReaders(services, site.id, readers) };
    },
  );
}
