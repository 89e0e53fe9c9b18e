import { isSecretPath, maskSecrets } from '@inquest/secrets';
import { execFileSync } from 'node:child_process';
import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Prints each line of these git checkouts that masking changes, for a reader to judge. */
for (const folder of process.argv.slice(2)) {
  const paths = execFileSync('git', ['-C', folder, 'ls-files', '-z'], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  }).split('\0');
  let [lines, changed] = [0, 0];
  for (const path of paths) {
    const file = join(folder, path);
    if (isSecretPath(path) || !lstatSync(file).isFile()) continue;
    const text = readFileSync(file, 'utf8');
    if (text.includes('\0')) continue;
    const masked = maskSecrets(text).text.split('\n');
    for (const [index, line] of text.split('\n').entries()) {
      lines++;
      if (line === masked[index]) continue;
      changed++;
      console.log(`${file}:${index + 1}\n- ${line}\n+ ${masked[index]}`);
    }
  }
  console.error(`${folder}: ${changed} of ${lines} lines masked`);
}
