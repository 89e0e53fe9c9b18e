import { expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';

/** The libraries in a built program and in the chunks that it imports at its start. */
function librariesAtStart(program) {
  const files = new Set([program]);
  const libraries = new Set();
  for (const file of files) {
    const code = readFileSync(`dist/${file}`, 'utf8');
    for (const [, chunk] of code.matchAll(/(?:from|^import) "\.\/(.+)";$/gm)) {
      files.add(chunk);
    }
    for (const [, name] of code.matchAll(/^\/\/ node_modules\/([^/]+)/gm)) {
      libraries.add(name);
    }
  }
  return [...libraries].sort();
}

test('the CLI loads no schema or rule before a command needs it', () => {
  expect(librariesAtStart('inquest.js')).toEqual(['commander', 'picocolors']);
});
