// dist/tactful-engine.js: all that a page needs only once it asks a question or shows an element.
import type { Lazy, SharedContext } from '../context.ts';
import { createEngine } from '../engine/index.ts';
import { exportReader } from './export.ts';
import { createHost } from './host.ts';

const connected = new WeakMap<SharedContext, Lazy>();

/** The lazy part of a started SDK, which is made on the first call. */
export function connect(context: SharedContext): Lazy {
  if (!connected.has(context)) connected.set(context, start(context));
  return connected.get(context)!;
}

function start(context: SharedContext): Lazy {
  const host = createHost(context);
  const engine = createEngine(host);
  return {
    ...engine,
    export: () => exportReader(context, host),
    elements: async () => (await import('../elements/index.ts')).defineElements(context.sdk, engine),
  };
}
