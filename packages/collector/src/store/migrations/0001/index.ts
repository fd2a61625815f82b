import type { Schema } from '../schema.ts';
import { type AdminTables, createAdminTables } from './admin.ts';
import { type CatalogueTables, createCatalogueTables } from './catalogue.ts';
import { type CoreTables, createCoreTables } from './core.ts';
import { createEventTables, type EventTables } from './events.ts';
import { createGuideTables, type GuideTables } from './guide.ts';

export type FirstTables = CoreTables & EventTables & CatalogueTables & GuideTables & AdminTables;

export async function createFirstTables(schema: Schema): Promise<void> {
  await createCoreTables(schema);
  await createEventTables(schema);
  await createCatalogueTables(schema);
  await createGuideTables(schema);
  await createAdminTables(schema);
}
