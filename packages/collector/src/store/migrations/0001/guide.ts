import type { GuideReason, Outcome } from '@tactful/core';
import type { Answer, Channel, RuleReason } from '../../../guide/kinds.ts';
import type { Schema } from '../schema.ts';

export interface GuideTables {
  /** A hidden one is deleted once it is learned and tallied. A shown one stays, as its reader's response. */
  opportunities: {
    site: string;
    id: string;
    channel: Channel;
    source: string;
    item: string;
    time: number;
    shown: number;
    reason: GuideReason;
    answer: Answer | null;
    expected_mean: number;
    expected_variance: number;
    /** What the guide saw, as JSON. Null where only this reader may be judged by it, and not the site. */
    evidence: string | null;
    /** When it is next due to be learned from: first once it has had time for an answer, then if one comes late. */
    learn_at: number | null;
    learned: number;
  };
  guides: { site: string; channel: Channel; revision: number; state: string };
  guide_tallies: {
    site: string;
    day: number;
    channel: Channel;
    /** What a rule stopped never reached the guide, and so is no part of NARG. */
    outcome: Outcome | 'stopped';
    reason: GuideReason | RuleReason;
    count: number;
  };
  notifications: {
    site: string;
    id: string;
    /** Tells a repeated post from another one under the same id. */
    fingerprint: string;
    /** JSON. Null once all of its readers are erased, since it may have been about them. */
    message: string | null;
    audience: number;
    expires_at: number | null;
    created_at: number;
  };
  /** The part of an audience that is not yet decided on. In pages, so that a post has few rows to write. */
  audience_pages: { site: string; notification: string; start: number; turn: number; members: string };
  deliveries: {
    site: string;
    notification: string;
    /** The reader's place in the audience, from 0. */
    place: number;
    /** Also the id of its webhook and of its opportunity. */
    id: string;
    reader: string;
    rating: number | null;
    status: 'held' | 'queued' | 'delivered' | 'withheld' | 'failed';
    reason: GuideReason | RuleReason;
    /** When a held one is decided on again, or a queued one is next tried. */
    due_at: number | null;
    attempts: number;
    error: string | null;
    updated_at: number;
  };
  reader_zones: { site: string; reader: string; time_zone: string };
  webhooks: {
    site: string;
    secret: string;
    old_secret: string | null;
    rotated_at: number | null;
    error: string | null;
    error_at: number | null;
  };
  /** Readers' profiles as of a training, so that an audience need not reread every event. */
  profiles: { site: string; erasures: number; version: string | null };
}

export async function createGuideTables({ siteTable, siteIndex }: Schema): Promise<void> {
  await siteTable('opportunities', ['id'], {
    id: 'text',
    channel: 'text',
    source: 'text',
    item: 'text',
    time: 'bigint',
    shown: 'integer',
    reason: 'text',
    answer: 'text?',
    expected_mean: 'double',
    expected_variance: 'double',
    evidence: 'text?',
    learn_at: 'bigint?',
    learned: 'integer',
  }).execute();
  await siteIndex('opportunities', 'by_source', ['source', 'time']).execute();
  await siteIndex('opportunities', 'to_learn', ['learn_at']).where('learn_at', 'is not', null).execute();

  await siteTable('guides', ['channel'], { channel: 'text', revision: 'bigint', state: 'text' }).execute();

  await siteTable('guide_tallies', ['day', 'channel', 'outcome', 'reason'], {
    day: 'bigint',
    channel: 'text',
    outcome: 'text',
    reason: 'text',
    count: 'bigint',
  }).execute();

  await siteTable('notifications', ['id'], {
    id: 'text',
    fingerprint: 'text',
    audience: 'integer',
    expires_at: 'bigint?',
    created_at: 'bigint',
    message: 'text?',
  }).execute();

  await siteTable('audience_pages', ['notification', 'start'], {
    notification: 'text',
    start: 'integer',
    turn: 'bigint',
    members: 'text',
  }).execute();

  await siteIndex('audience_pages', 'in_turn', ['turn', 'notification', 'start']).execute();

  await siteTable('deliveries', ['notification', 'place'], {
    notification: 'text',
    place: 'integer',
    id: 'text',
    reader: 'text',
    rating: 'double?',
    status: 'text',
    reason: 'text',
    due_at: 'bigint?',
    attempts: 'integer',
    error: 'text?',
    updated_at: 'bigint',
  }).execute();
  await siteIndex('deliveries', 'by_id', ['id']).unique().execute();
  await siteIndex('deliveries', 'by_reader', ['reader']).execute();
  await siteIndex('deliveries', 'due', ['status', 'due_at', 'rating desc'])
    .where('due_at', 'is not', null)
    .execute();

  await siteTable('reader_zones', ['reader'], { reader: 'text', time_zone: 'text' }).execute();

  await siteTable('webhooks', [], {
    secret: 'text',
    old_secret: 'text?',
    rotated_at: 'bigint?',
    error: 'text?',
    error_at: 'bigint?',
  }).execute();

  await siteTable('profiles', [], { erasures: 'bigint', version: 'code?' }).execute();
}
