import type { Batch } from './events/batch.ts';
import type { Db } from './store/store.ts';

/** How a feature that keeps data about readers takes part in their lives. */
export interface Hooks {
  /** Runs in the transaction that stores events. Resent events come here again. */
  onEvents?(transaction: Db, batches: Batch[]): Promise<void>;
  /** Deletes all that the feature holds on a reader, who is known by each of `sources`. */
  eraseReader?(transaction: Db, site: string, sources: string[]): Promise<void>;
  /** The same data, as named parts of the reader's export. */
  exportReader?(db: Db, site: string, sources: string[]): Promise<Record<string, unknown>>;
  /** Deletes what has passed the site's retention period. */
  expire?(db: Db, site: string, before: number): Promise<void>;
}
