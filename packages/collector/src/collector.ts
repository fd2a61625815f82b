import type { Clock } from '@tactful/core';
import type { Env, Hono } from 'hono';
import type { Logger } from 'pino';
import { adminFeature } from './admin/feature.ts';
import { catalogueFeature } from './catalogue/feature.ts';
import { eventsFeature } from './events/feature.ts';
import { createRefusals } from './events/refusals.ts';
import type { Feature } from './feature.ts';
import { guideFeature } from './guide/feature.ts';
import { createApi } from './http/api.ts';
import { basicsFeature } from './http/basics.ts';
import { createNetwork, type NetworkOptions } from './http/network.ts';
import { addItemRoutes } from './items/routes.ts';
import { createLeases } from './jobs/leases.ts';
import { runJobs } from './jobs/run-jobs.ts';
import { modelsFeature } from './models/feature.ts';
import { createModels } from './models/models.ts';
import { notificationsFeature } from './notifications/feature.ts';
import { operationsFeature } from './operations/feature.ts';
import { createLog, type LogLevel, withSafeErrors } from './operations/log.ts';
import { addBackendRoutes } from './readers/backend-routes.ts';
import { addPageRoutes } from './readers/page-routes.ts';
import { segmentFeature } from './segment/feature.ts';
import type { Services } from './services.ts';
import { addSiteRoutes } from './sites/routes.ts';
import { createSites } from './sites/sites.ts';
import { openStore } from './store/open.ts';
import type { StoreLocation } from './store/store.ts';

export const DEFAULT_RATE_LIMIT = 100;

export interface CollectorOptions extends NetworkOptions {
  location: StoreLocation;
  /** Requests a second from one client. */
  rateLimit?: number | undefined;
  clock?: Clock | undefined;
  logLevel?: LogLevel | undefined;
  /** Takes the place of the log on stderr. */
  log?: Logger | undefined;
  /** Turns /metrics on, for callers who send this. */
  metricsToken?: string | undefined;
}

export interface Collector {
  app: Hono<Env>;
  services: Services;
  features: Awaited<ReturnType<typeof createFeatures>>;
  /** Starts training, polling and sending. */
  startJobs(): void;
  /** Stops the jobs and closes the store. */
  close(): Promise<void>;
}

async function createFeatures(services: Services, { metricsToken }: CollectorOptions) {
  const catalogue = catalogueFeature(services);
  const guide = guideFeature(services);
  const notifications = notificationsFeature(services, { guide });
  return {
    // First, so that it can watch the requests of all the others.
    operations: await operationsFeature(services, metricsToken),
    basics: basicsFeature(services),
    events: eventsFeature(services),
    models: modelsFeature(services),
    catalogue,
    guide,
    notifications,
    segment: segmentFeature(services),
    admin: adminFeature(services, { catalogue, guide, notifications }),
  };
}

/** Opens the store and puts the collector together. It does not listen, and its jobs wait to be started. */
export async function openCollector(options: CollectorOptions): Promise<Collector> {
  const { clock = Date.now, rateLimit = DEFAULT_RATE_LIMIT } = options;
  const log = withSafeErrors(options.log ?? createLog(options.logLevel));
  const network = createNetwork(options);
  const store = await openStore(options.location);
  const services: Services = {
    store,
    clock,
    log,
    network,
    rateLimit,
    sites: createSites({ store, clock }),
    models: createModels(store.db, clock),
    refusals: createRefusals({ store, clock }),
    leases: createLeases({ store, clock }),
    hooks: [],
  };

  const features = await createFeatures(services, options);
  const all: Feature[] = Object.values(features);
  services.hooks.push(...all);

  const api = createApi(services);
  for (const feature of all) feature.routes?.(api);
  for (const addRoutes of [addSiteRoutes, addItemRoutes, addPageRoutes, addBackendRoutes])
    addRoutes(api, services);

  let stopJobs: (() => Promise<void>) | undefined;
  return {
    app: api.app,
    services,
    features,
    startJobs() {
      stopJobs ??= runJobs(
        all.flatMap(({ jobs = [] }) => jobs.map(features.operations.counted)),
        log,
      );
    },
    async close() {
      await stopJobs?.();
      await Promise.allSettled(all.map((feature) => feature.close?.()));
      await store.close();
    },
  };
}
