import type { MemoryView } from '@inquest/contracts';
import { counted } from '@inquest/text';
import { hang } from '../terminal/layout';
import type { Canvas } from '../terminal/screen';
import { status } from '../terminal/status';

export function memoryView(
  memory: MemoryView | undefined,
  canvas: Canvas,
): string[] {
  if (!memory) return [];
  const { message, spend, recalled_note_ids: recalled } = memory;
  const facts = [
    message,
    spend.requests > 0 && `That cost ${counted(spend.tokens, 'more token')}.`,
    recalled.length > 0 &&
      `The run was given ${counted(recalled.length, 'earlier note')}.`,
  ];
  return hang(
    `${status(memory.status, canvas.paint)}  `,
    facts.filter(Boolean).join(' '),
    canvas,
  );
}
