import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const SYLLABLES = 'ba ce di fo gu ka le mi no pu ra se ti vo zu xa'.split(' ');
const VOCABULARY = 30_000;
const FUNCTIONS_PER_FILE = 12;

/** The word of a rank; 0 is the most common. */
export const word = (rank: number): string =>
  [...(rank + 256).toString(16)]
    .map((digit) => SYLLABLES[parseInt(digit, 16)])
    .join('');

export const generatedPath = (at: number): string =>
  `packages/${word(Math.floor(at / 500))}/${word(Math.floor(at / 20))}/${word(at)}.ts`;

/** The same TypeScript-like files every time: about 4 KB each, 20 to a folder, words by Zipf's law. */
export function generateTree(root: string, files: number): void {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const any = () => word(Math.floor(VOCABULARY ** random()) - 1);
  const name = () =>
    any() + any().replace(/^./, (first) => first.toUpperCase());
  for (let at = 0; at < files; at++) {
    const names = Array.from({ length: 12 }, name);
    const local = () => names[Math.floor(random() * names.length)] ?? '';
    const definition = () => `// ${Array.from({ length: 8 }, any).join(' ')}
export function ${name()}(${local()}: string): number {
  const ${any()} = ${local()}(${local()}, '${any()}');
  if (${local()}.${any()} > ${at}) throw new Error('${any()} ${any()}');
  return ${local()}.${local()}(${any()});
}
`;
    const file = join(root, generatedPath(at));
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(
      file,
      Array.from({ length: FUNCTIONS_PER_FILE }, definition).join('\n'),
    );
  }
  writeFileSync(join(root, '.gitignore'), 'node_modules/\ndist/\n*.log\n');
}
