import type { ChosenSettings } from '@inquest/contracts';
import { thousands } from '@inquest/text';
import { Segmented } from '../design/segmented';
import { sentenceCase } from '../text/words';
import {
  flatten,
  withSetting,
  type Difference,
  type SettingValue,
} from './merge';

interface Props {
  differences: Difference[];
  settings: ChosenSettings;
  change: (change: ChosenSettings) => void;
}

const shown = (value: SettingValue = 'not set') =>
  typeof value === 'number' ? thousands(value) : value;

export const Conflict = ({ differences, settings, change }: Props) =>
  differences.length > 0 && (
    <section className="conflict" aria-label="Saved elsewhere">
      <p role="alert">
        <strong>These settings were saved elsewhere meanwhile.</strong> Choose
        what to keep, then save.
      </p>
      {differences.map(({ name, mine, theirs }) => (
        <div key={name} className="row">
          <span className="muted">{sentenceCase(name)}</span>
          <Segmented
            label={sentenceCase(name)}
            options={[
              [mine, `Yours: ${shown(mine)}`],
              [theirs, `Saved: ${shown(theirs)}`],
            ]}
            value={flatten(settings)[name]}
            onChange={(value) => change(withSetting(settings, name, value))}
          />
        </div>
      ))}
    </section>
  );
