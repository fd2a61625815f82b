import { deserialize } from 'node:v8';
import { createRanker, MINUTE, MODEL_VERSION, type Ranker, SECOND } from '@tactful/core';
import type { FullModel, Validation } from '@tactful/trainer';
import { LRUCache } from 'lru-cache';
import { ApiError } from '../errors.ts';
import type { Db } from '../store/store.ts';
import { readPart } from './pieces.ts';

/** A site's latest model. Each part is read from the store when first asked for. */
export interface SiteModel {
  trainedAt: number;
  /** snapshot.json, gzipped. */
  snapshot(): Promise<{ etag: string; gzipped: Uint8Array }>;
  /** Scores what a browser would, and so can tell nothing that the snapshot does not. */
  publicRanker(): Promise<Ranker>;
  /** Knows private items too. */
  ranker(): Promise<Ranker>;
  validation(): Promise<Validation>;
}

export interface Models {
  /** Cached: a model that another process trained shows within a second. */
  get(site: string): Promise<SiteModel | undefined>;
  /** Like `get`, but a 503 for the few seconds before a new site's first model. */
  require(site: string): Promise<SiteModel>;
  /** Looks in the store now, and loads the parts of its model that are in demand. */
  refresh(site: string): Promise<void>;
}

type Part = 'public' | 'full';

/** The rankers that have just answered, by site and part. */
type LatelyUsed = LRUCache<`${string} ${Part}`, Ranker>;

/** Remembers a success, and tries again after a failure. */
function lazy<Value>(load: () => Promise<Value>): () => Promise<Value> {
  let loading: Promise<Value> | undefined;
  return () => {
    loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

const modelOf = (db: Db, site: string) =>
  db.selectFrom('models').where('site', '=', site).where('format', '=', MODEL_VERSION);

async function readModelPart(db: Db, site: string, part: Part) {
  return deserialize((await readPart(db, { site, table: 'models' }, part))!);
}

/** A site's whole model, private items and all, for a worker with a connection of its own. */
export async function readModel(db: Db, site: string): Promise<FullModel | undefined> {
  if (!(await modelOf(db, site).select('site').executeTakeFirst())) return undefined;
  return readModelPart(db, site, 'full');
}

/** The first caller waits for the ranker. On a busy site the last model's answers the rest, or they would pile up. */
function openRanker(db: Db, site: string, part: Part, latelyUsed: LatelyUsed): () => Promise<Ranker> {
  const key = `${site} ${part}` as const;
  let standIn: Ranker | undefined;
  const load = lazy(async () => createRanker(await readModelPart(db, site, part)));
  return async () => {
    if (standIn) return standIn;
    standIn = latelyUsed.get(key);
    const ranker = await load().finally(() => {
      standIn = undefined;
    });
    latelyUsed.set(key, ranker);
    return ranker;
  };
}

function openModel(db: Db, site: string, trainedAt: number, latelyUsed: LatelyUsed): SiteModel {
  const snapshot = lazy(() =>
    modelOf(db, site).select(['etag', 'snapshot as gzipped']).executeTakeFirstOrThrow(),
  );
  return {
    trainedAt,
    snapshot,
    publicRanker: openRanker(db, site, 'public', latelyUsed),
    ranker: openRanker(db, site, 'full', latelyUsed),
    validation: lazy(async () =>
      JSON.parse((await modelOf(db, site).select('validation').executeTakeFirstOrThrow()).validation),
    ),
  };
}

export function createModels(db: Db): Models {
  const recentlyChecked = new LRUCache<string, true>({ max: 1000, ttl: SECOND });
  // A site that nobody asks about gives its memory back.
  const loaded = new LRUCache<string, SiteModel>({ max: 100, ttl: 10 * MINUTE, ttlAutopurge: true });
  const latelyUsed: LatelyUsed = new LRUCache({ max: 200, ttl: 3 * SECOND, ttlAutopurge: true });

  async function get(site: string): Promise<SiteModel | undefined> {
    if (recentlyChecked.has(site) && loaded.has(site)) return loaded.get(site);
    const latest = await modelOf(db, site).select('trained_at').executeTakeFirst();
    if (!latest) return undefined;
    const known = loaded.get(site);
    const model =
      known?.trainedAt === latest.trained_at ? known : openModel(db, site, latest.trained_at, latelyUsed);
    loaded.set(site, model);
    recentlyChecked.set(site, true);
    return model;
  }

  return {
    get,
    async require(site) {
      const model = await get(site);
      if (!model) throw new ApiError(503, 'not-trained', "The site's first model is still being trained.", 2);
      return model;
    },
    async refresh(site) {
      recentlyChecked.delete(site);
      const model = await get(site);
      if (latelyUsed.has(`${site} public`)) await model?.publicRanker();
      if (latelyUsed.has(`${site} full`)) await model?.ranker();
    },
  };
}
