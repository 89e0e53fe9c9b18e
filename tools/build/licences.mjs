import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { librariesIn } from './bundled.mjs';
import { ROOT } from './freshness.mjs';

/** What is bundled is redistributed, so its licences go with it. */
export function licences(outputs) {
  return librariesIn(outputs)
    .flatMap((folder) =>
      readdirSync(join(ROOT, folder))
        .filter((name) => /^licen[cs]e/i.test(name))
        .map((name) => {
          const text = readFileSync(join(ROOT, folder, name), 'utf8');
          return `# ${folder.split('node_modules/').at(-1)}\n\n${text}`;
        }),
    )
    .join('\n\n');
}
