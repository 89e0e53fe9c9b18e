import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

/** Only the user can read the file, and neither a reader nor a power cut finds half of it. */
export function writePrivate(file: string, text: string): void {
  makePrivateFolder(dirname(file));
  const draft = `${file}.${process.pid}.draft`;
  writeFileSync(draft, text, { mode: 0o600, flush: true });
  renameSync(draft, file);
}

export function writeJson(file: string, value: unknown): void {
  writePrivate(file, JSON.stringify(value));
}

export function readText(file: string): string | undefined {
  return unlessMissing(() => readFileSync(file, 'utf8'));
}

/** For files that `writeJson` wrote. */
export function readJson<T>(file: string): T | undefined {
  const text = readText(file);
  return text ? (JSON.parse(text) as T) : undefined;
}

/** Full paths; none for a missing folder. */
export function listFolder(folder: string): string[] {
  const names = unlessMissing(() => readdirSync(folder)) ?? [];
  return names.map((name) => join(folder, name));
}

export function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}
