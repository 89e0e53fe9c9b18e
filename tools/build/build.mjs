// Bundles the project's own code into dist/. Dependencies stay in node_modules.
import { transformFile } from '@swc/core';
import { build } from 'esbuild';
import { rm } from 'node:fs/promises';
import { entryPoints } from './entry-points.mjs';

/** Nest injects by parameter type, which needs metadata that esbuild does not emit. */
const decoratorMetadata = {
  name: 'decorator-metadata',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const { code } = await transformFile(path, { sourceMaps: 'inline' });
      return { contents: code };
    });
  },
};

await rm('dist', { recursive: true, force: true });
await build({
  entryPoints,
  outdir: 'dist',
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
