import type { Features, Indicator, Item } from '@tactful/core';
import type { z } from 'zod';
import type * as schemas from '../notifications/schemas.ts';
import type { SiteSettings } from '../sites/settings.ts';

/** A `Date`, or ISO 8601 with a zone. */
export type Time = Date | string;

export interface ItemInput extends Omit<Item, 'publishedAt' | 'expiresAt'> {
  publishedAt?: Time | undefined;
  expiresAt?: Time | undefined;
}

export interface ItemChange extends Partial<Omit<ItemInput, 'expiresAt'>> {
  id: string;
  expiresAt?: Time | null | undefined;
}

export interface UserEvent {
  user: string;
  item: string;
  type: Indicator;
  /** Give your own to make it safe to send the event again. */
  id?: string | undefined;
  /** The default is when the collector receives it. */
  time?: Time | undefined;
  seconds?: number | undefined;
  /** The id of the delivery that led to it. */
  via?: string | undefined;
}

export interface SiteDetails {
  id: string;
  name: string;
  origins: string[];
  settings: SiteSettings;
}

export interface Paging<Cursor> {
  /** The `next` of the page before. */
  after?: Cursor | undefined;
  /** From 1 to 1,000. The default is 100. */
  limit?: number | undefined;
}

/** Choose the audience with `threshold`, `top` or `users`, or with several of them. */
export interface NotificationInput extends Paging<number> {
  /** Posting an id again sends nothing new. The default is the item's id. */
  id?: string | undefined;
  /** A new item, or the id of one in the catalogue. */
  item: ItemInput | string;
  /** Only readers with at least this rating, from 0 to 10. */
  threshold?: number | undefined;
  /** Only this many readers, the best rated. */
  top?: number | undefined;
  users?: string[] | undefined;
  /** Goes at once, past the guide, the cap and quiet hours. */
  transactional?: boolean | undefined;
  /** The default is the item's. */
  expiresAt?: Time | undefined;
  /** Whatever else the guide should learn from. */
  facts?: Features | undefined;
  /** Passed on to your webhook. */
  data?: Record<string, string | number | boolean | null> | undefined;
  /** Gives the audience, and stores and sends nothing. */
  dryRun?: boolean | undefined;
}

export interface DigestOptions {
  /** Items for each reader. The default is 10. */
  count?: number | undefined;
  threshold?: number | undefined;
  /** Only items published since. */
  since?: Time | undefined;
  /** Up to 1,000. The default is every reader who is not anonymous. */
  users?: string[] | undefined;
}

export type PostedNotification = z.output<typeof schemas.postedSchema>;
export type AudienceMember = z.output<typeof schemas.memberSchema>;
export type NotificationProgress = z.output<typeof schemas.progressSchema>;
export type DeliveryOutcome = z.output<typeof schemas.outcomeSchema>;
export type Digest = z.output<typeof schemas.digestsSchema>['digests'][number];
