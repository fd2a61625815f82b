import { promisify } from 'node:util';
import { deserialize } from 'node:v8';
import { gunzip, gzip } from 'node:zlib';
import {
  type Catalogue,
  createRanker,
  MODEL_VERSION,
  type Model,
  type Ranker,
  type Withdrawals,
  withdraw,
  withdrawFromSnapshot,
} from '@tactful/core';
import type { FullModel, Validation } from '@tactful/trainer';
import type { LRUCache } from 'lru-cache';
import { hash } from '../access/hash.ts';
import { readWithdrawals } from '../items/withdrawals.ts';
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
  /** Leaves out the items that were taken back since the training, as of this revision of the site or later. */
  followWithdrawals(revision: number): Promise<void>;
}

type Part = 'public' | 'full';

interface Loaded {
  items: Catalogue;
  ranker: Ranker;
}

/** The rankers that have just answered, by site and part. */
export type LatelyUsed = LRUCache<`${string} ${Part}`, Loaded>;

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

export const modelOf = (db: Db, site: string) =>
  db.selectFrom('models').where('site', '=', site).where('format', '=', MODEL_VERSION);

async function readModelPart(db: Db, site: string, part: Part): Promise<Model> {
  return deserialize((await readPart(db, { site, table: 'models' }, part))!);
}

/** A site's whole model, private items and all, for a worker with a connection of its own. */
export async function readModel(db: Db, site: string): Promise<FullModel | undefined> {
  if (!(await modelOf(db, site).select('site').executeTakeFirst())) return undefined;
  return readModelPart(db, site, 'full') as Promise<FullModel>;
}

/** The first caller waits for the ranker. On a busy site the last model's answers the rest, or they would pile up. */
function openRanker(db: Db, site: string, part: Part, latelyUsed: LatelyUsed) {
  const key = `${site} ${part}` as const;
  const followed = new WeakMap<Loaded, Withdrawals>();
  let standIn: Loaded | undefined;
  const load = lazy(async (): Promise<Loaded> => {
    const model = await readModelPart(db, site, part);
    return { items: model.items, ranker: createRanker(model) };
  });

  async function current(): Promise<Loaded> {
    if (standIn) return standIn;
    standIn = latelyUsed.get(key);
    const loaded = await load().finally(() => {
      standIn = undefined;
    });
    latelyUsed.set(key, loaded);
    return loaded;
  }

  return async (withdrawals: Withdrawals): Promise<Ranker> => {
    const loaded = await current();
    if (followed.get(loaded) !== withdrawals) withdraw(loaded.items, withdrawals);
    followed.set(loaded, withdrawals);
    return loaded.ranker;
  };
}

async function readSnapshot(db: Db, site: string, withdrawals: Withdrawals) {
  const trained = await modelOf(db, site).select(['etag', 'snapshot as gzipped']).executeTakeFirstOrThrow();
  if (!withdrawals.size) return trained;
  const text = withdrawFromSnapshot(String(await promisify(gunzip)(trained.gzipped)), withdrawals);
  const etag = hash(text);
  return etag === trained.etag ? trained : { etag, gzipped: await promisify(gzip)(text) };
}

export function openModel(
  db: Db,
  site: string,
  training: { trained_at: number; revision: number },
  latelyUsed: LatelyUsed,
): SiteModel {
  const rankers = {
    public: openRanker(db, site, 'public', latelyUsed),
    full: openRanker(db, site, 'full', latelyUsed),
  };
  const viewAt = (revision: number, withdrawn: Record<Part, Withdrawals>) => ({
    revision,
    withdrawn,
    snapshot: lazy(() => readSnapshot(db, site, withdrawn.public)),
  });
  let view = viewAt(training.revision, { public: new Map(), full: new Map() });

  return {
    trainedAt: training.trained_at,
    snapshot: () => view.snapshot(),
    publicRanker: () => rankers.public(view.withdrawn.public),
    ranker: () => rankers.full(view.withdrawn.full),
    validation: lazy(async () =>
      JSON.parse((await modelOf(db, site).select('validation').executeTakeFirstOrThrow()).validation),
    ),
    async followWithdrawals(revision) {
      if (revision <= view.revision) return;
      const withdrawn = await readWithdrawals(db, site, training.revision);
      if (revision > view.revision) view = viewAt(revision, withdrawn);
    },
  };
}
