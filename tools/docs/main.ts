import 'reflect-metadata';
import { writeFileSync } from 'node:fs';
import { PAGES } from './pages';

for (const [path, render] of Object.entries(PAGES)) {
  // This program runs from dist/.
  writeFileSync(new URL(`../${path}`, import.meta.url), render());
  console.log(path);
}
