import { InquestError } from '@inquest/client';
import { diagnose } from '@inquest/local-stack';
import { EXIT } from '../../exit';
import { connect, profileId, remoteUrl } from '../../gateway/connect';
import type { CommonFlags } from '../../input/command';
import { table } from '../../terminal/layout';
import { present } from '../../terminal/screen';

export interface DoctorFlags extends CommonFlags {
  model?: string;
}

const { env } = process;

export async function doctorCommand(flags: DoctorFlags) {
  const checks = remoteUrl ? [await checkGateway()] : await diagnose({ env });
  const hasLive = remoteUrl ? checks[0]?.ok : env.INQUEST_LIVE_SOURCES?.trim();
  if (hasLive) checks.push(...(await checkLiveSources()));
  if (flags.model) checks.push(await checkModel(flags.model));
  const ok = checks.every((check) => check.ok);
  present(
    { ok, checks },
    (body, canvas) => {
      const { green, red } = canvas.paint;
      const rows = body.checks.map((check) => [
        `${check.ok ? green('✓') : red('✗')} ${check.name}`,
        check.detail,
      ]);
      return table(rows, canvas);
    },
    flags,
  );
  if (!ok) process.exitCode = EXIT.failed;
}

async function checkLiveSources() {
  try {
    const { items } = await (await connect()).liveSources.check();
    if (items.length === 0 && !remoteUrl)
      throw new Error(
        'The local stack has none. If it started without INQUEST_LIVE_SOURCES, run: inquest down',
      );
    return items.map(({ name, ok, detail }) => ({
      name: `live ${name}`,
      ok,
      detail,
    }));
  } catch (error) {
    // A restricted key may not ask, and an older gateway has no such route.
    if (
      error instanceof InquestError &&
      [403, 404].includes(error.problem.status)
    )
      return [];
    return [
      { name: 'live sources', ok: false, detail: (error as Error).message },
    ];
  }
}

async function checkModel(model: string) {
  try {
    const client = await connect();
    return {
      name: 'model',
      ...(await client.models.check({ model, profile_id: await profileId() })),
    };
  } catch (error) {
    return { name: 'model', ok: false, detail: (error as Error).message };
  }
}

/** Listing models takes the key, the bus and an executor, so it proves all three. */
async function checkGateway() {
  try {
    const client = await connect();
    await client.models.list();
    const [problem] = await client.problems();
    if (problem) return { name: 'gateway', ok: false, detail: problem };
    return { name: 'gateway', ok: true, detail: `${remoteUrl} answers.` };
  } catch (error) {
    return { name: 'gateway', ok: false, detail: (error as Error).message };
  }
}
