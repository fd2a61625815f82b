// dist/tactful.js: starts from the attributes of its own tag, and sets the global `tactful`.
import { capture } from './capture/capture.ts';
import { createClient } from './client.ts';
import { attempt, whenShown } from './guest.ts';
import type { Options, Tactful } from './types.ts';

/** `['track', 'share', 'item-42']`, or a function that is given the SDK. */
type Call = [method: keyof Tactful, ...values: unknown[]] | ((sdk: Tactful) => void);

const page = window as { tactful?: Partial<Tactful & Pick<Call[], 'forEach'>>; tactfulOptions?: Options };
const early = page.tactful;

if (!early?.track) {
  const tag = document.currentScript as HTMLScriptElement | null;
  const given = { ...page.tactfulOptions, ...tag?.dataset } as Options;
  // The collector writes its address here, so that a copy on another host still finds it.
  const files = given.files ?? ('%COLLECTOR%'.replace(/^%.*/, '') || tag?.src.replace(/\/[^/]*$/, ''));
  const endpoint = given.endpoint ?? (given.snapshot ? undefined : files);
  // A bare `data-debug` reads as ''.
  const debug = (given.debug as unknown) === '' || given.debug;
  const load = (neighbour: string | undefined) =>
    import(`${new URL('tactful-engine.js', new URL(neighbour!, document.baseURI))}`);
  // A cache plugin rehosts this file alone. The others are still beside the snapshot, or at the collector.
  const context = createClient({ ...given, files, endpoint, debug }, () =>
    load(`${files}/`).catch(() => load(given.snapshot ?? `${endpoint}/`)),
  );
  const { sdk } = context;
  const push = (call: Call) =>
    attempt(() =>
      typeof call === 'function'
        ? call(sdk)
        : (sdk[call[0]] as (...values: unknown[]) => unknown)(...call.slice(1)),
    );

  page.tactful = Object.assign(sdk, { push }) as Tactful;
  // These come first, so that the page's own open is recorded under their consent and identity.
  early?.forEach?.(push);
  if (`${given.capture}` !== 'false') whenShown(capture)(context);
}
