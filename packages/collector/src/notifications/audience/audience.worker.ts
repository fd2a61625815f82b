// A process of its own, so that requests never wait for an audience and its memory goes back to the system.
import { on } from 'node:events';
import { openStore } from '../../store/open.ts';
import { type Answerer, createAnswerer, type Question, type Reply } from './questions.ts';

// Ctrl+C and service managers signal this process too, while the collector is still finishing its requests.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
process.on('disconnect', () => process.exit());

let answerer: Answerer | undefined;
for await (const [{ location, name, query, now }] of on(process, 'message') as AsyncIterable<[Question]>) {
  try {
    answerer ??= createAnswerer((await openStore(location)).db);
    process.send!({ result: await answerer[name](query as never, now) } satisfies Reply);
  } catch (error) {
    process.send!({ error: (error as Error).message } satisfies Reply);
  }
}
