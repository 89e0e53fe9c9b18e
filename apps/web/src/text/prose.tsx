import { printable } from '@inquest/text';
import type { PhrasingContent, Root } from 'mdast';
import { findAndReplace } from 'mdast-util-find-and-replace';
import { memo } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import type { Processor } from 'unified';
import { ClaimReference } from '../evidence/claim-reference';

/** Markup that would fetch something, run something or hide where it leads. */
const ACTIVE_MARKUP = [
  'htmlFlow',
  'htmlText',
  'autolink',
  'definition',
  'labelStartImage',
  'labelStartLink',
  'gfmFootnoteCall',
  'gfmFootnoteDefinition',
];

/** The parser never recognises it, so it stays the text that it was. */
function withoutActiveMarkup(this: Processor) {
  const data = this.data() as { micromarkExtensions?: object[] };
  (data.micromarkExtensions ??= []).push({ disable: { null: ACTIVE_MARKUP } });
}

const reference = (id: string): PhrasingContent => ({
  type: 'emphasis',
  data: { hName: 'cite', hProperties: { title: id } },
  children: [],
});

/** A line could otherwise break between a reference and the full stop after it. */
const unbroken = (id: string, stop: string): PhrasingContent => ({
  type: 'emphasis',
  data: { hName: 'span', hProperties: { className: ['unbroken'] } },
  children: [reference(id), { type: 'text', value: stop }],
});

const claimReferences = () => (tree: Root) =>
  findAndReplace(tree, [
    /\[(C\d+(?:, ?C\d+)*)\]([.,;:]?)/g,
    (_: string, ids: string, stop: string) =>
      ids
        .split(/, ?/)
        .map((id, index, all) =>
          unbroken(id, index === all.length - 1 ? stop : ''),
        ),
  ]);

const PLUGINS = [remarkGfm, withoutActiveMarkup, claimReferences];

const COMPONENTS: Components = {
  cite: ({ title = '' }) => <ClaimReference id={title} />,
  // Only a bare address is still a link, and it shows where it leads.
  a: ({ href, children }) => (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  ),
  h1: 'h4',
  h2: 'h4',
  h3: 'h4',
};

/** A model's Markdown. */
export const Prose = memo(function Prose({ text }: { text: string }) {
  return (
    <div className="prose">
      <Markdown remarkPlugins={PLUGINS} components={COMPONENTS}>
        {printable(text)}
      </Markdown>
    </div>
  );
});
