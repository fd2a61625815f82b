import type { Env, Hono } from 'hono';

export type EmbeddedCollectorOptions = (
  | {
      /** The folder for SQLite. */
      data: string;
    }
  | {
      /** The URL of a PostgreSQL database. */
      database: string;
    }
) & {
  /** Where browsers reach the collector, with the path that it is mounted at. */
  publicUrl?: string;
  /** Addresses or ranges of reverse proxies, besides loopback, whose X-Forwarded-* headers are believed. */
  trustProxy?: string[];
  /** Requests a second from one client. The default is 100, and `Infinity` turns the rate limits off. */
  rateLimit?: number;
  /** Of the JSON lines on stderr. The default is 'info'; 'debug' logs every request. */
  logLevel?: 'debug' | 'info' | 'warn' | 'error' | 'silent';
  /** Turns /metrics on, for callers who send this as a bearer token. */
  metricsToken?: string;
};

export interface EmbeddedCollector {
  app: Hono<Env>;
  /** Stops training, polling and sending, and closes the store. */
  close(): Promise<void>;
}

/**
 * Starts a collector inside your own server.
 *
 * @example
 * const collector = await createCollector({ data: 'tactful-data' });
 * app.route('/tactful', collector.app);
 */
export async function createCollector(options: EmbeddedCollectorOptions): Promise<EmbeddedCollector> {
  // Loaded here, so that a backend which only signs tokens or calls a collector does not pay for one.
  const { openCollector } = await import('./collector.ts');
  const location = 'data' in options ? { data: options.data } : { database: options.database };
  const { app, startJobs, close } = await openCollector({ ...options, location });
  startJobs();
  return { app, close };
}
