import type { ExampleLine } from '@inquest/contracts';
import { printable } from '@inquest/text';
import { Section } from '../design/section';

/** Single lines, each under its place. */
export const FoundLines = (props: { title: string; lines: ExampleLine[] }) =>
  props.lines.length > 0 && (
    <Section title={props.title}>
      <ul className="found-lines">
        {props.lines.map(({ path, line, text = '' }, index) => (
          <li key={index}>
            <span className="id">
              {printable(path)}:{line}
            </span>
            <samp>{printable(text)}</samp>
          </li>
        ))}
      </ul>
    </Section>
  );
