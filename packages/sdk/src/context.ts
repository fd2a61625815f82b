import type { TrackedEvent } from '@tactful/core';
import type { Queue } from './delivery/queue.ts';
import type { Debug } from './guest.ts';
import type { Reader } from './reader.ts';
import type { Database } from './storage/database.ts';
import type { Notes } from './storage/notes.ts';
import type { Change, Options, Tactful } from './types.ts';

/** The insides of a started SDK, which capture works with. */
export interface Context extends Notes, Reader, Database, Queue {
  debug: Debug;
  sdk: Tactful;
  options: Options;
  /** The site's address at the collector, with a closing slash. Undefined in local mode. */
  api: string | undefined;
  /** Records an event as it is. Under a known id, it replaces the earlier one. */
  enqueue(event: TrackedEvent): void;
  announce(change: Change): void;
  /** The item being read. */
  current?: string | undefined;
}

/** All that the parts that load later may use. The tag's build shortens the other names. */
export type SharedContext = Pick<
  Context,
  | 'sdk'
  | 'options'
  | 'api'
  | 'debug'
  | 'current'
  | 'secret'
  | 'secrets'
  | 'isOwn'
  | 'readNote'
  | 'transact'
  | 'held'
>;

/** What loads on first use. */
export interface Lazy extends Pick<Tactful, 'recommend' | 'rank' | 'suggest' | 'interests' | 'export'> {
  /** Defines the two custom elements. */
  elements(): Promise<void>;
}
