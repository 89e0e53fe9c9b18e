import type { Report } from '@inquest/contracts';
import { Section } from '../design/section';
import { Term } from '../design/term';
import { ClaimReference } from '../evidence/claim-reference';
import { Line } from '../text/line';
import { Prose } from '../text/prose';

export const Plan = ({ steps }: Pick<Report, 'steps'>) =>
  steps.length > 0 && (
    <Section title="Plan">
      <ol className="claims">
        {steps.map((step) => (
          <li key={step.id}>
            <span className="id">{step.id}</span>
            <div>
              <p>
                <Line text={step.action} />{' '}
                {step.claim_ids
                  .filter((id) => !step.details?.includes(`[${id}]`))
                  .map((id) => (
                    <ClaimReference key={id} id={id} />
                  ))}
              </p>
              {step.details && <Prose text={step.details} />}
              <dl className="terms">
                <Term name="Files" text={step.files.join(', ')} />
                <Term name="After" text={step.depends_on.join(', ')} />
                <Term name="Done when" text={step.done_when} />
                <Term name="Risk" text={step.risk} />
              </dl>
            </div>
          </li>
        ))}
      </ol>
    </Section>
  );
