import type { BatchReceipt } from '@tactful/core';
import type { z } from 'zod';
import type { Services } from '../services.ts';
import type { Site } from '../sites/site.ts';
import { unlessZeroTime } from '../zero-time.ts';
import { checkEvents } from './check-events.ts';
import { saveEvents, type TrustedEvent } from './save-events.ts';

/** Checks and stores what a site's backend sent. An event with no time, or one in the future, happened now. */
export async function receiveTrusted(
  services: Services,
  candidates: unknown[],
  { site, schema }: { site: Site; schema: z.ZodType<TrustedEvent> },
): Promise<BatchReceipt> {
  const { events, refused } = checkEvents(candidates, { schema, site, refusals: services.refusals });
  const now = services.clock();
  const timed = events.map((event) => ({ ...event, time: Math.min(now, unlessZeroTime(event.time) ?? now) }));
  const { added, repeated } = await saveEvents(services, site.id, timed);
  return { accepted: added + repeated, refused };
}
