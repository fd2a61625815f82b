// A process of its own: its memory goes back to the system, and running out of it cannot stop the collector.
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import { openStore } from '../store/open.ts';
import type { TrainingOrder, TrainingReport } from './train-in-background.ts';
import { trainSite } from './train-site.ts';

async function work({ location, site, now }: TrainingOrder): Promise<TrainingReport> {
  try {
    const store = await openStore(location);
    await trainSite(store.db, { id: site }, { now }).finally(store.close);
    return {};
  } catch (error) {
    return { error: (error as Error).message };
  }
}

// Only now that the code is loaded, which on a busy machine would otherwise take longer than a small training.
// Linux keeps a priority for each thread, and V8's own would go on competing with requests.
const threads = process.platform === 'linux' ? readdirSync('/proc/self/task').map(Number) : [process.pid];
for (const thread of threads) setPriority(thread, constants.priority.PRIORITY_LOW);
const [order] = await once(process, 'message');
process.send!(await work(order), () => process.exit());
