import { randomBytes } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Only names the run's scratch folder. The first test that needs it, or PostgreSQL, makes it. */
export default function setup() {
  const name = `inquest-${randomBytes(6).toString('hex')}`;
  process.env.INQUEST_TEST_SCRATCH = join(realpathSync(tmpdir()), name);
  process.env.INQUEST_TEST_OWNER = `${process.pid}`;
}
