import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const frozenPath = (name) =>
  fileURLToPath(new URL(`frozen/${name}`, import.meta.url));

export const frozenText = (name) => readFileSync(frozenPath(name), 'utf8');

export const frozenJson = (name) => JSON.parse(frozenText(name));
