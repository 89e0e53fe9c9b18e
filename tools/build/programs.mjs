// Bundles the programs with their libraries, which halves their start: Node is slow to load many files.
import { transformFile } from '@swc/core';
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadedBy } from './bundled.mjs';
import { entryPoints, SHIPPED_PROGRAMS } from './entry-points.mjs';
import { DIST, ROOT } from './freshness.mjs';
import { licences } from './licences.mjs';

const { dependencies = {} } = JSON.parse(
  readFileSync(join(ROOT, 'package.json'), 'utf8'),
);

/**
 * The package's `dependencies` stay outside: they ship files of their own, are loaded only for
 * tracing, or must run before all else (reflect-metadata). AWS's and Google's sign-in libraries
 * import CommonJS lazily, which loses its exports in a bundle. zod is there for the client's types alone.
 */
const INSTALLED = Object.keys(dependencies).filter((name) => name !== 'zod');

/** Nest loads these only for features that inquest does not use. */
const ABSENT = [
  '@fastify/static',
  '@grpc/*',
  '@nestjs/websockets',
  'amqp-connection-manager',
  'amqplib',
  'class-transformer',
  'class-validator',
  'ioredis',
  'kafkajs',
  'mqtt',
];

/** Nest injects by parameter type, which needs metadata that esbuild does not emit. */
const decoratorMetadata = {
  name: 'decorator-metadata',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const { code } = await transformFile(path, {
        cwd: ROOT,
        sourceMaps: 'inline',
      });
      return { contents: code };
    });
  },
};

/** Gives the files, and esbuild's account of those that go into the package. */
export async function buildPrograms() {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints,
    outdir: DIST,
    write: false,
    bundle: true,
    splitting: true,
    metafile: true,
    sourcemap: true,
    sourcesContent: false,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    external: [...INSTALLED, ...ABSENT],
    // CommonJS libraries require Node's own modules.
    banner: {
      js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);",
    },
    loader: { '.md': 'text' },
    plugins: [decoratorMetadata],
    logLevel: 'warning',
  });
  const shipped = loadedBy(
    SHIPPED_PROGRAMS.map((name) => `dist/${name}.js`),
    metafile.outputs,
  );
  const path = join(DIST, 'licenses.txt');
  return {
    files: [...outputFiles, { path, contents: licences(metafile.outputs) }],
    shipped,
  };
}
