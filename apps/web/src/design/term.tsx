import { Line } from '../text/line';

/** A row of a `dl.terms`, left out where there is no text. */
export const Term = ({ name, text }: { name: string; text: string }) =>
  text && (
    <>
      <dt>{name}</dt>
      <dd>
        <Line text={text} />
      </dd>
    </>
  );
