import type { Change, IncidentComparison, Shift } from '@inquest/contracts';
import { onsetSentence } from '@inquest/signals';
import { cut } from '../terminal/columns';
import {
  narrow,
  prefix,
  section,
  spaced,
  table,
  wrap,
} from '../terminal/layout';
import type { Canvas } from '../terminal/screen';
import { ONSET_MARK, plot } from './plot';

const INDENT = '   ';

export function comparisonView(
  comparison: IncidentComparison,
  canvas: Canvas,
): string[] {
  const { onset, summary, suspects, changes } = comparison;
  const { bold, dim } = canvas.paint;
  const inner = narrow(canvas, INDENT.length);
  return spaced([
    [
      ...wrap(bold(summary), canvas),
      ...wrap(onsetSentence(comparison), canvas),
    ],
    ...suspects.map(({ service, score, shifts }, index) => [
      `${index + 1}. ${bold(service)}  ${dim(`score ${score.toFixed(2)}`)}`,
      ...prefix(
        spaced(shifts.map((shift) => shiftView(shift, onset, inner))),
        INDENT,
      ),
    ]),
    section('Just before', table(changes.map(changeRow), canvas), canvas),
  ]);
}

function shiftView(
  { text, is_symptom, series, examples }: Shift,
  onset: string,
  canvas: Canvas,
): string[] {
  const { cyan, dim, yellow } = canvas.paint;
  const [before, after] = plot(series, onset);
  const clock = (at: number) =>
    dim(series.points.at(at)?.time.slice(11, 19) ?? '');
  const [example] = examples;
  return [
    ...wrap(`${text}.${is_symptom ? dim(' A symptom.') : ''}`, canvas),
    cut(
      `${clock(0)} ${before}${ONSET_MARK}${yellow(after)} ${clock(-1)}`,
      canvas.edge,
    ),
    ...(example
      ? [
          cut(
            `${cyan(`${example.path}:${example.line}`)} ${dim(example.text ?? '')}`,
            canvas.width,
          ),
        ]
      : []),
  ];
}

function changeRow({ kind, time, commit, service, text }: Change): string[] {
  const what = commit ? `commit ${commit.slice(0, 7)}` : kind;
  return [
    time.slice(0, 19).replace('T', ' '),
    what,
    service ? `${text} (${service})` : text,
  ];
}
