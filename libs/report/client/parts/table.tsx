import type { ComponentChildren, JSX } from 'preact';

/** In a narrow window each row becomes a card, and each cell shows its own heading. */
export function Table(props: { heading: string[]; rows: ComponentChildren[][] }): JSX.Element {
  const { heading, rows } = props;
  return (
    <div class="scroll items">
      <table>
        <thead>
          <tr>
            {heading.map((title) => (
              <th scope="col">{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr class="row">
              {cells.map((cell, column) => (
                <td data-label={heading[column]}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
