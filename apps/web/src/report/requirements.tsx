import type { RequirementState } from '@inquest/contracts';
import { ToneIcon, toneOf } from '../design/badge';
import { Section } from '../design/section';
import { Line } from '../text/line';

export const Requirements = (props: { requirements: RequirementState[] }) =>
  props.requirements.length > 0 && (
    <Section title="Requirements">
      <ul className="checklist">
        {props.requirements.map(({ id, text, status }) => (
          <li key={id}>
            <ToneIcon tone={toneOf(status)} />
            <span>
              <Line text={text} />{' '}
              <span className="hint">
                {id}, {status}
              </span>
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
