import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

export default function teardown({ rootDir }) {
  const scratch = process.env.INQUEST_TEST_SCRATCH;
  if (!existsSync(scratch)) return;
  execFileSync(process.execPath, [join(rootDir, 'dist/sweeper.js'), scratch]);
}
