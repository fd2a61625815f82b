import { parentPort, workerData } from 'node:worker_threads';
import { decodeDocument } from '../files/decode-document.ts';
import { feedOf } from '../files/feed/read-feed.ts';
import { feedLinks } from './feed-links.ts';
import type { FetchedDocument } from './fetch-document.ts';
import type { Reading } from './read-in-worker.ts';

/** A feed that cannot be read is no page: its own fault says more than any guess at where else one might be. */
const FEED_ROOT = /<(rss|feed|rdf:RDF)\s|"https:\\?\/\\?\/jsonfeed\.org/;

function read({ url, bytes, encoding }: FetchedDocument): Reading {
  const text = decodeDocument(bytes, encoding);
  const warnings: string[] = [];
  try {
    const feed = feedOf(text, {
      baseUrl: url,
      onBadRow: ({ line, cause }) => warnings.push(`Entry ${line} is left out: ${cause}.`),
      onNote: (note) => warnings.push(note),
    });
    return { feed, warnings };
  } catch (error) {
    return {
      fault: (error as Error).message,
      links: FEED_ROOT.test(text.slice(0, 1000)) ? [] : feedLinks(text, url),
    };
  }
}

parentPort!.postMessage(read(workerData));
