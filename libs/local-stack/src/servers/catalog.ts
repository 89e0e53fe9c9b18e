import { join } from 'node:path';
import { listFolder } from '../home/files';

/** A server that the stack needs, and where systems keep it. */
export interface ServerKind {
  title: string;
  program: string;
  /** Programs that must lie beside it; some packages hold only clients. */
  companions: string[];
  oldest: [major: number, minor: number];
  apt_package: string;
  brew_formula: string;
  /** Where packages put it, off the PATH, on the file system that starts at `root`. */
  folders(root: string): string[];
}

const BREW_PREFIXES = ['opt/homebrew', 'usr/local'];

export const POSTGRES: ServerKind = {
  title: 'PostgreSQL',
  program: 'postgres',
  companions: ['initdb'],
  oldest: [15, 0],
  apt_package: 'postgresql',
  brew_formula: 'postgresql@17',
  folders: (root) =>
    [
      ...listFolder(join(root, 'usr/lib/postgresql')),
      ...['usr', ...BREW_PREFIXES.map((prefix) => `${prefix}/opt`)]
        .flatMap((parent) => listFolder(join(root, parent)))
        .filter((folder) => /\/(pgsql-|postgresql@)\d+$/.test(folder)),
    ].map((folder) => join(folder, 'bin')),
};

export const NATS: ServerKind = {
  title: 'NATS',
  program: 'nats-server',
  companions: [],
  oldest: [2, 9],
  apt_package: 'nats-server',
  brew_formula: 'nats-server',
  folders: (root) =>
    ['usr/sbin', 'usr/bin', ...BREW_PREFIXES.map((p) => `${p}/bin`)].map(
      (folder) => join(root, folder),
    ),
};
