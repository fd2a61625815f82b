// Runs one connection's statements in the order sent, and answers each.
import { type MessagePort, workerData } from 'node:worker_threads';
import { type Connection, openConnection, type Statement } from './connection.ts';
import type { Answer } from './thread.ts';

const PRAGMAS = [
  // A commit returns only once it is on disk, which is what a receipt promises.
  'synchronous = FULL',
  // An erased reader must not linger in the file's free pages.
  'secure_delete = ON',
  'cache_size = -8000',
  `journal_size_limit = ${32 * 1024 * 1024}`,
];

const { file, port } = workerData as { file: string; port: MessagePort };
let connection: Connection | undefined;

function answer(statement: Statement): Answer {
  try {
    connection ??= openConnection(file, PRAGMAS);
    return { result: connection.run(statement) };
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    return { failure: { message, code } };
  }
}

port.on('message', (message: Statement | 'close') => {
  if (message !== 'close') return port.postMessage(answer(message));
  // The log still has old pages, and in them whoever was erased. If it is being read, that waits for next time.
  // Emptying it keeps other processes from writing, so the copying is done first, which does not.
  for (const pragma of ['busy_timeout = 0', 'wal_checkpoint(passive)', 'wal_checkpoint(truncate)'])
    answer({ sql: `pragma ${pragma}`, parameters: [] });
  connection?.close();
  port.close();
});
