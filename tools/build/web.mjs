// Bundles the web view with its libraries and typefaces, for dist/web.
import { build } from 'esbuild';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { DIST, ROOT } from './freshness.mjs';
import { licences } from './licences.mjs';

const SOURCES = join(ROOT, 'apps/web/src');
const ENTRIES = ['index.html', 'icon.svg', 'main.tsx', 'styles.css'];

export async function buildWeb() {
  if (!existsSync(SOURCES)) return { files: [], shipped: {} };
  const outdir = join(DIST, 'web');
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ENTRIES.map((name) => join(SOURCES, name)),
    outdir,
    write: false,
    bundle: true,
    minify: true,
    metafile: true,
    format: 'esm',
    target: 'es2023',
    // The Markdown parser's browser build decodes entities through innerHTML, which the page's policy forbids.
    conditions: ['worker', 'module'],
    loader: {
      '.html': 'copy',
      '.svg': 'copy',
      '.woff2': 'file',
      '.md': 'text',
    },
    logLevel: 'warning',
  });
  const path = join(outdir, 'licenses.txt');
  return {
    files: [...outputFiles, { path, contents: licences(metafile.outputs) }],
    shipped: metafile.outputs,
  };
}
