// The script tag, and the modules: `tactful`, `tactful/react`, and the parts that both they and the tag load later.
import { readdirSync, rmSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import terser from '@rollup/plugin-terser';
import { typescript } from './shared.js';
import { workerSource } from './worker.js';

const SOURCE = 'packages/sdk/src';

/** Properties that the tag may shorten, because they are never stored or sent, and are not in `SharedContext`. */
const INTERNAL =
  ` adopt announce choose clockShift enqueue eraseDatabase evacuate expect hold isInVisit isRecording oldest
  page reader recall remember save schedule sendNow settle spill writeNote`.split(/\s+/);

const treeshake = { moduleSideEffects: false };

const minify = (mangle) => [
  // With one keyword for all variables, Terser can join their declarations.
  { name: 'let', renderChunk: (code) => code.replace(/^(\s*(?:for \()?)const /gm, '$1let ') },
  terser({
    ecma: 2021,
    compress: { passes: 6, hoist_funs: true, unsafe: true, lhs_constants: false, inline: 1 },
    mangle,
  }),
];

/** Fails the build when an entry, with all that it imports statically, is too large. */
const budget = (fileName, limit) => ({
  name: 'budget',
  writeBundle(_, bundle) {
    const eager = new Set([fileName]);
    for (const name of eager) for (const imported of bundle[name].imports) eager.add(imported);
    const size = gzipSync([...eager].map((name) => bundle[name].code).join('')).length;
    if (size > limit) this.error(`dist/${fileName} is ${size} bytes gzipped, and may be ${limit} at most.`);
  },
});

const clearOldChunks = {
  name: 'clear-old-chunks',
  writeBundle(_, bundle) {
    for (const name of readdirSync('dist')) {
      if (name.startsWith('tactful-part-') && !bundle[name]) rmSync(`dist/${name}`);
    }
  },
};

export default [
  {
    input: `${SOURCE}/tag.ts`,
    treeshake,
    plugins: [
      ...typescript({ browser: true, minifySyntax: true }),
      ...minify({ properties: { regex: new RegExp(`^(${INTERNAL.join('|')})$`), builtins: true } }),
      budget('tactful.js', 6000),
    ],
    output: { file: 'dist/tactful.js', format: 'iife', strict: false },
  },
  {
    input: {
      index: `${SOURCE}/index.ts`,
      react: `${SOURCE}/react/index.ts`,
      'tactful-engine': `${SOURCE}/lazy/engine.ts`,
    },
    external: /^react(\/|$)/,
    treeshake,
    preserveEntrySignatures: 'allow-extension',
    plugins: [
      workerSource(),
      ...typescript({ browser: true }),
      ...minify(true),
      {
        name: 'use-client',
        renderChunk: (code, { name }) => (name === 'react' ? `'use client';${code}` : null),
      },
      clearOldChunks,
      budget('index.js', 5000),
    ],
    output: { dir: 'dist', chunkFileNames: 'tactful-part-[hash].js' },
  },
];
