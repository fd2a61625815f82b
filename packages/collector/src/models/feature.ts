import { SECOND } from '@tactful/core';
import type { Feature } from '../feature.ts';
import type { Services } from '../services.ts';
import { addSnapshotRoute } from './snapshot-route.ts';
import { trainInBackground } from './train-in-background.ts';
import { isTrainingDue, recordTraining } from './trainings.ts';

export function modelsFeature({ store, clock, log, sites, models, leases }: Services): Feature {
  const { db, location } = store;

  async function train(site: string, signal: AbortSignal): Promise<void> {
    const now = clock();
    const { error, wasStopped } = await trainInBackground({ location, site, now }, signal);
    if (wasStopped) return;
    const duration = clock() - now;
    if (error) {
      log.error({ site, error }, 'Training failed, so the last model goes on serving');
      await recordTraining(db, { site, revision: 0, started_at: now, duration, error });
    } else {
      log.info({ site, duration }, 'Trained');
      await models.refresh(site);
    }
  }

  async function trainWhatIsDue(stopping: AbortSignal): Promise<void> {
    for (const { id } of await sites.list()) {
      if (stopping.aborted || !(await isTrainingDue(db, id, clock()))) continue;
      await leases.hold(`train:${id}`, async (lost) => {
        // Another collector may have finished it just before this one took the lease.
        if (await isTrainingDue(db, id, clock())) await train(id, AbortSignal.any([stopping, lost]));
      });
    }
  }

  return {
    routes: (api) => addSnapshotRoute(api, models),
    jobs: [{ name: 'training', every: SECOND, run: trainWhatIsDue }],
  };
}
