export type { GuideReport } from '../guide/report.ts';
export type { Delivery } from '../notifications/webhook/payload.ts';
export { type Client, createClient } from './client.ts';
export { type ClientOptions, TactfulError } from './request.ts';
export type {
  AudienceMember,
  DeliveryOutcome,
  Digest,
  DigestOptions,
  ItemChange,
  ItemInput,
  NotificationInput,
  NotificationProgress,
  PostedNotification,
  UserEvent,
} from './types.ts';
export { type ReceivedWebhook, verifyDelivery } from './verify-delivery.ts';
