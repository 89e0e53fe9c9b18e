// Bundles the project's own code into dist/. Dependencies stay in node_modules.
import { transformFile } from '@swc/core';
import { build } from 'esbuild';
import { entryPoints } from './entry-points.mjs';
import { DIST, isFresh, ROOT, sourcesDigest } from './freshness.mjs';
import { publish } from './publish.mjs';
import { buildWeb } from './web.mjs';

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

if (isFresh()) process.exit();

// Taken first, so that an edit made during the build causes another.
const sources = sourcesDigest();
const programs = build({
  absWorkingDir: ROOT,
  entryPoints,
  outdir: DIST,
  write: false,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  keepNames: true,
  sourcemap: true,
  loader: { '.md': 'text' },
  plugins: [decoratorMetadata],
  logLevel: 'warning',
});
const [{ outputFiles }, web] = await Promise.all([programs, buildWeb()]).catch(
  (error) => {
    // The bundler has already printed what is wrong with the sources.
    if (error.errors) process.exit(1);
    throw error;
  },
);
publish([...outputFiles, ...web], sources);
