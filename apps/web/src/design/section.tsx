import type { ReactNode } from 'react';
import { Line } from '../text/line';

export const Section = (props: { title: string; children: ReactNode }) => (
  <section className="section" aria-label={props.title}>
    <h3>{props.title}</h3>
    {props.children}
  </section>
);

/** Nothing, where there is nothing to list. */
export const ListSection = (props: { title: string; items: string[] }) =>
  props.items.length > 0 && (
    <Section title={props.title}>
      <ul className="bullets">
        {props.items.map((text, index) => (
          <li key={index}>
            <Line text={text} />
          </li>
        ))}
      </ul>
    </Section>
  );
