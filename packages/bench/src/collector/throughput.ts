import { SECOND } from '@tactful/core';
import type { Server } from './servers.ts';
import { BATCH_SIZE, type Load, saturate } from './traffic.ts';

const ROUNDS = 5;

/** Warms the servers up and loads them in turn, round after round, so that a slow spell touches all alike. */
export async function compareThroughput(servers: Server[], next: () => string, load: Load) {
  const totals = servers.map((server) => ({ server, seconds: 0, cpuSeconds: 0 }));
  for (const { url } of servers) await saturate(url, next, load);
  for (let round = 0; round < ROUNDS; round++) {
    for (const total of totals) {
      const cpuBefore = await total.server.cpuSeconds();
      const startedAt = performance.now();
      await saturate(total.server.url, next, load);
      total.seconds += (performance.now() - startedAt) / SECOND;
      total.cpuSeconds += (await total.server.cpuSeconds()) - cpuBefore;
    }
  }
  const batches = ROUNDS * load.batches;
  return totals.map(({ seconds, cpuSeconds }) => ({
    eventsPerSecond: Math.round((BATCH_SIZE * batches) / seconds),
    cpuMicroseconds: Math.round((1e6 * cpuSeconds) / batches),
    confirmed: BATCH_SIZE * (batches + load.batches),
  }));
}
