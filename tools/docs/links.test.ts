import { CHECKOUT } from '@inquest/testing';
import { describe, expect, it } from '@jest/globals';
import { marked } from 'marked';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const read = (path) => readFileSync(join(CHECKOUT, path), 'utf8');
const exists = (path) => existsSync(join(CHECKOUT, path));
const filesIn = (folder) =>
  readdirSync(join(CHECKOUT, folder), { recursive: true }).map(
    (name) => `${folder}/${name}`,
  );

const DOCS = filesIn('docs').filter((path) => path.endsWith('.md'));
const PAGES = ['README.md', 'CONTRIBUTING.md', ...DOCS];

function tokensOf(path, ...types) {
  const found = [];
  marked.walkTokens(marked.lexer(read(path)), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

/** As GitHub makes them. */
const anchorsOf = (path) =>
  tokensOf(path, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (path) =>
  tokensOf(path, 'link', 'image')
    .filter(({ href }) => !/^[a-z]+:/.test(href))
    .map(({ href }) => {
      const [file, anchor] = href.split('#');
      return { target: file ? join(dirname(path), file) : path, anchor };
    });

describe.each(PAGES)('%s', (path) => {
  it('links only to files and headings that exist', () => {
    const broken = linksOf(path).filter(
      ({ target, anchor }) =>
        !exists(target) || (anchor && !anchorsOf(target).includes(anchor)),
    );
    expect(broken).toEqual([]);
  });

  it('names only source files and folders that exist', () => {
    const named = tokensOf(path, 'codespan')
      .map(({ text }) => text)
      .filter((text) =>
        /^(apps|libs|tools|tests|deploy)\/[\w./-]+$/.test(text),
      );
    expect(named.filter((each) => !exists(each))).toEqual([]);
  });
});

it('lists every page in the README', () => {
  const listed = linksOf('README.md').map(({ target }) => target);
  expect(DOCS.filter((path) => !listed.includes(path))).toEqual([]);
});

it('keeps no picture that no page shows', () => {
  const shown = PAGES.flatMap(linksOf).map(({ target }) => target);
  expect(shown).toEqual(expect.arrayContaining(filesIn('docs/images')));
});

it('sends no reader of the source or the deploy files to a missing page', () => {
  const named = ['apps', 'libs', 'tools', 'deploy']
    .flatMap(filesIn)
    .filter((path) => /(?<!\.test)\.(tsx?|mjs|ya?ml)$/.test(path))
    .concat('docker-compose.yml')
    .flatMap((path) => read(path).match(/\bdocs\/[\w/-]+\.md\b/g) ?? []);
  expect(named).not.toEqual([]);
  expect(named.filter((path) => !exists(path))).toEqual([]);
});
