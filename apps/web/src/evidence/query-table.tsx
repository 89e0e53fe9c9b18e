import type { Cell } from '@inquest/contracts';
import { printable } from '@inquest/text';

interface Props {
  sql: string;
  columns: string[];
  /** A row of one cell spans all the columns. */
  rows: Cell[][];
  note?: string;
}

export const QueryTable = ({ sql, columns, rows, note }: Props) => (
  <>
    <pre tabIndex={0}>{printable(sql)}</pre>
    <div className="query-rows" tabIndex={0}>
      <table aria-label="Result">
        <thead>
          <tr>
            {columns.map((name, index) => (
              <th key={index}>{printable(name)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {row.map((cell, index) => (
                <td key={index} colSpan={row.length === 1 ? columns.length : 1}>
                  {printable(
                    typeof cell === 'string' ? cell : JSON.stringify(cell),
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
    {note && <p className="muted">{note}</p>}
  </>
);
