import { join } from 'node:path';
import { DIST, isFresh, sourcesDigest } from './freshness.mjs';
import { buildPrograms } from './programs.mjs';
import { publish } from './publish.mjs';
import { sbom } from './sbom.mjs';
import { buildWeb } from './web.mjs';

if (isFresh()) process.exit();

// Taken first, so that an edit made during the build causes another.
const sources = sourcesDigest();
const [programs, web] = await Promise.all([buildPrograms(), buildWeb()]).catch(
  (error) => {
    // The bundler has already printed what is wrong with the sources.
    if (error.errors) process.exit(1);
    throw error;
  },
);
const shipped = { ...programs.shipped, ...web.shipped };
const bill = { path: join(DIST, 'sbom.cdx.json'), contents: sbom(shipped) };
publish([...programs.files, ...web.files, bill], shipped, sources);
