import { printable } from '@inquest/text';

/** A sentence from a person or a model. Its code spans are set as code, and all else is text. */
export const Line = ({ text }: { text: string }) =>
  printable(text)
    .split(/`([^`\n]+)`/)
    .map((piece, index) =>
      index % 2 === 1 ? <code key={index}>{piece}</code> : piece,
    );
