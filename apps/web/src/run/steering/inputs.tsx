import type { RunInput } from '@inquest/contracts';
import { Badge } from '../../design/badge';
import { Line } from '../../text/line';

export const Inputs = ({ inputs }: { inputs: RunInput[] }) =>
  inputs.length > 0 && (
    <ul className="inputs" aria-label="Said during the run">
      {inputs.map(({ id, status, text }) => (
        <li key={id}>
          <Badge status={status} />
          <p className="verbatim">
            <Line text={text} />
          </p>
        </li>
      ))}
    </ul>
  );
