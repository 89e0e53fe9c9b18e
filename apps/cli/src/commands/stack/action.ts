import { ensureStack, stopStack } from '@inquest/local-stack';
import { remoteUrl } from '../../gateway/connect';
import type { CommonFlags } from '../../input/command';
import { table } from '../../terminal/layout';
import { command } from '../../terminal/phrases';
import { notify, present } from '../../terminal/screen';

export interface UpFlags extends CommonFlags {
  split?: boolean;
}

const { env } = process;

export async function upCommand(flags: UpFlags) {
  present(
    await ensureStack({ env, split: flags.split, notify }),
    ({ url, processes }, canvas) => [
      `The local stack is up at ${canvas.paint.bold(url)}`,
      ...table(
        processes.map(({ name, pid }) => [
          `  ${name}`,
          canvas.paint.dim(`pid ${pid}`),
        ]),
        canvas,
      ),
      `Its API is described at ${url}/docs`,
      `Its API key is in ${command(canvas.paint, 'up', '--json')}`,
    ],
    flags,
  );
  if (remoteUrl) notify('INQUEST_URL is set, so other commands go there.');
}

export async function downCommand(flags: CommonFlags) {
  present(
    { stopped: await stopStack({ env }) },
    ({ stopped }) => [
      `The local stack ${stopped ? 'has stopped' : 'was not running'}.`,
    ],
    flags,
  );
}
