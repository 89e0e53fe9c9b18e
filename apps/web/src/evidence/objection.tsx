import { Line } from '../text/line';
import type { ShownClaim } from './context';

export const Objection = ({ claim }: { claim: ShownClaim }) =>
  claim.objection && (
    <p className="objection">
      <strong>Disputed:</strong> <Line text={claim.objection} />
    </p>
  );
