import type { ImportResult } from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import { counted, thousands } from '@inquest/text';
import { open, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { interruption, wrongUsage } from '../../exit';
import { connect } from '../../gateway/connect';
import type { CommonFlags } from '../../input/command';
import { absolutePath, causeOf } from '../../input/path';
import { table } from '../../terminal/layout';
import { present, type Canvas } from '../../terminal/screen';

const STANDARD_STREAM = '-';
/** An export holds every problem, prompt and excerpt. */
const OWNER_ONLY = 0o600;

const cannot = (verb: string, file: string) => (error: Error) => {
  throw wrongUsage(
    `Cannot ${verb} ${file}: ${causeOf(error) ?? error.message}.`,
  );
};

export async function exportCommand(
  typed = STANDARD_STREAM,
  flags: CommonFlags,
) {
  if (typed === STANDARD_STREAM) return download(process.stdout);
  // An export that breaks off must not take the place of a whole one.
  const file = absolutePath(typed);
  const partial = `${file}.${process.pid}.partial`;
  const handle = await open(partial, 'wx', OWNER_ONLY).catch(
    cannot('write', file),
  );
  try {
    const output = handle.createWriteStream();
    await download(output, interruption());
    await rename(partial, file).catch(cannot('write', file));
    const bytes = output.bytesWritten;
    present(
      { file, bytes },
      (body) => [`Exported ${counted(bytes, 'byte')} to ${body.file}.`],
      flags,
    );
  } finally {
    await rm(partial, { force: true });
  }
}

async function download(output: NodeJS.WritableStream, signal?: AbortSignal) {
  const { admin } = await connect();
  await pipeline(await admin.export(), output, { signal }).catch(
    (error: Error) => {
      signal?.throwIfAborted();
      throw new Error(`The export broke off (${error.message}). Run it again.`);
    },
  );
}

export async function importCommand(
  typed = STANDARD_STREAM,
  flags: CommonFlags,
) {
  const input =
    typed === STANDARD_STREAM ? piped() : await fileAt(absolutePath(typed));
  const { admin } = await connect();
  present(
    await admin.import(ReadableStream.from<Uint8Array>(input)),
    importView,
    flags,
  );
}

function piped() {
  if (process.stdin.isTTY)
    throw wrongUsage('Name the export to import, or pipe it in.');
  return process.stdin;
}

async function fileAt(file: string) {
  const handle = await open(file).catch(cannot('read', file));
  if ((await handle.stat()).isDirectory())
    throw wrongUsage(`${file} is a folder. Name the export itself.`);
  return handle.createReadStream();
}

function importView({ rows }: ImportResult, canvas: Canvas) {
  const counts = Object.entries(rows);
  const total = sum(counts, ([, added]) => added);
  return [
    `Imported ${counted(total, 'row')}.`,
    ...table(
      counts.map(([name, added]) => [`  ${name}`, thousands(added)]),
      canvas,
    ),
  ];
}
