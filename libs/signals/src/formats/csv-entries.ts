import type { FileContext } from '../file-context';
import type { Fields } from '../rows';
import type { CsvLayout } from './csv-layout';
import { NumberStyle } from './csv-numbers';
import { csvRows, type CsvRow } from './csv-rows';
import type { Entry } from './entry';

/** Reads the file twice: first for how each column writes its numbers. */
export function* csvEntries(
  file: FileContext,
  layout: CsvLayout,
): Generator<Entry> {
  const { names } = layout;
  const styles = names.map(() => new NumberStyle());
  for (const { cells } of bodyRows(file, layout))
    cells?.forEach((cell, at) => cell && styles[at]?.see(cell));

  if (layout.first_line > 1)
    file.notes.add(layout.first_line, 'the table starts here, below a title.');
  for (const { line, text, cells } of bodyRows(file, layout)) {
    if (!cells) {
      yield { line, text, is_torn: true };
      continue;
    }
    if (/^(?:grand )?total:?$/i.test(cells[0] ?? ''))
      file.notes.add(
        line,
        'this looks like a row of totals. Leave it out of sums.',
      );
    const fields: Fields = new Map();
    for (const [at, name] of names.entries()) {
      const value = styles[at]?.plain(cells[at] ?? '');
      if (value) fields.set(name, value);
      if (value?.includes(',') && styles[at]?.is_ambiguous)
        file.notes.add(
          line,
          `the comma in ${name} may mark thousands or decimals, so the column is text. Save it without separators.`,
          value,
        );
    }
    yield { line, fields };
  }
}

/** The rows below the header, without those that are empty or repeat it. */
function* bodyRows(
  file: FileContext,
  { delimiter, names, first_line, has_header }: CsvLayout,
): Generator<CsvRow> {
  let header: string | undefined;
  for (const { line, text, cells } of csvRows(
    file.lines(),
    delimiter,
    names.length,
  )) {
    if (line === first_line && has_header) header = text;
    const trimmed = cells?.map((cell) => cell.trim());
    if (line < first_line || text === header || trimmed?.every((cell) => !cell))
      continue;
    const fits =
      trimmed &&
      trimmed.length >= names.length &&
      !trimmed.slice(names.length).some(Boolean);
    yield { line, text, cells: fits ? trimmed : undefined };
  }
}
