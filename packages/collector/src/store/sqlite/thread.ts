import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { SECOND } from '@tactful/core';
import type { QueryResult } from 'kysely';
import { distFile } from '../../dist-file.ts';
import { BUSY_TIMEOUT, type Statement } from './connection.ts';

export type Answer = { result: QueryResult<unknown> } | { failure: { message: string; code?: string } };

/** Sole use of a thread's connection, until it is released. */
export interface Turn {
  run(statement: Statement): Promise<QueryResult<unknown>>;
  release(): void;
}

/** After this long with nothing to do, a thread ends and gives its memory back. */
const IDLE_LIFETIME = 20 * SECOND;

const failure = (message: string, code: string | undefined) => Object.assign(new Error(message), { code });

function startWorker(file: string) {
  // A channel of its own, since only such a port can be polled.
  const { port1: port, port2 } = new MessageChannel();
  const worker = new Worker(distFile('workers/sqlite.js'), {
    workerData: { file, port: port2 },
    transferList: [port2],
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 3 },
  });
  const unanswered: ((answer: Answer) => void)[] = [];
  let death: Answer | undefined;
  const receive = (answer: Answer) => unanswered.shift()?.(answer);
  port.on('message', receive).unref();
  worker.on('error', ({ message }) => {
    death = { failure: { message: `The store's thread stopped: ${message}`, code: 'SQLITE_IOERR' } };
    for (const settle of unanswered.splice(0)) settle(death);
  });
  const exited = new Promise((resolve) => worker.once('exit', resolve));

  return {
    worker,
    isDead: () => Boolean(death),
    async run({ sql, parameters }: Statement) {
      if (!death) port.postMessage({ sql, parameters });
      const answer = death ?? (await new Promise<Answer>((settle) => unanswered.push(settle)));
      if ('failure' in answer) throw failure(answer.failure.message, answer.failure.code);
      return answer.result;
    },
    poll() {
      const ready = unanswered.length && receiveMessageOnPort(port);
      if (ready) receive(ready.message);
    },
    async stop() {
      worker.ref();
      port.postMessage('close');
      await exited;
    },
  };
}

/** A connection on a thread of its own, where waiting for the disk or a lock holds up no request. */
export function createThread(file: string) {
  let running: ReturnType<typeof startWorker> | undefined;
  let lastTurn = Promise.resolve();
  let idleTimer: NodeJS.Timeout | undefined;

  /** Resolves, once all earlier turns have ended, to the function that ends this one. */
  async function queue(): Promise<() => void> {
    const earlier = lastTurn;
    let end!: () => void;
    lastTurn = new Promise((resolve) => {
      end = resolve;
    });
    await earlier;
    clearTimeout(idleTimer);
    return end;
  }

  async function stop(): Promise<void> {
    const end = await queue();
    await running?.stop();
    running = undefined;
    end();
  }

  async function takeTurn(): Promise<Turn> {
    const askedAt = performance.now();
    const end = await queue();
    const release = () => {
      running?.worker.unref();
      idleTimer = setTimeout(stop, IDLE_LIFETIME).unref();
      end();
    };
    try {
      // Without this, each in a queue behind a locked file would wait out the timeout in turn.
      if (performance.now() - askedAt > BUSY_TIMEOUT) throw failure('database is locked', 'SQLITE_BUSY');
      if (!running || running.isDead()) running = startWorker(file);
      running.worker.ref();
      return { run: running.run, release };
    } catch (error) {
      release();
      throw error;
    }
  }

  return { takeTurn, stop, poll: () => running?.poll() };
}

export type Thread = ReturnType<typeof createThread>;
