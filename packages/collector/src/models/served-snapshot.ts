import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Withdrawals } from '@tactful/core';
import { distFile } from '../dist-file.ts';

export interface Snapshot {
  etag: string;
  gzipped: Uint8Array;
}

async function without(withdrawals: Withdrawals, snapshot: Snapshot): Promise<Snapshot> {
  if (!withdrawals.size) return snapshot;
  const worker = new Worker(distFile('workers/withdraw.js'), {
    workerData: { ...snapshot, withdrawals },
    execArgv: [],
  });
  return (await once(worker, 'message'))[0];
}

/** Makes the function that gives a model's snapshot as of a revision or later. Callers share one rewrite at a time. */
export function serveSnapshot(
  read: () => Promise<Snapshot & { revision: number }>,
  withdrawnAfter: (revision: number) => Promise<Withdrawals>,
): (revision: number) => Promise<Snapshot> {
  let latest: (Snapshot & { revision: number }) | undefined;
  let wanted = 0;
  let updating: Promise<void> | undefined;

  async function update(): Promise<void> {
    latest ??= await read();
    const revision = Math.max(wanted, latest.revision);
    latest = { ...(await without(await withdrawnAfter(latest.revision), latest)), revision };
  }

  return async (revision) => {
    wanted = Math.max(wanted, revision);
    while (!latest || latest.revision < revision) {
      updating ??= update().finally(() => {
        updating = undefined;
      });
      await updating;
    }
    return latest;
  };
}
