import { basename } from 'node:path';
import { isResolved } from '../../model/index.js';
import { describeAnswer } from '../../score/index.js';
import type { Finding } from '../formats/index.js';
import type { Outcome } from '../trial.js';
import { useOf, wrongPlace, type NameFault } from './fault.js';

/** The site, what it means and the wrong target, as `oracle.finding.json` has them. */
export function recordName(
  fault: NameFault,
  { truth, site: judged }: Outcome,
): Pick<Finding, 'kind' | 'site' | 'expected' | 'got'> {
  const { line, column, name, container, answer } = useOf(truth!, fault.reference)!;
  const place = judged && wrongPlace(truth!, fault, judged);
  const got = place && describeAnswer(truth!, place, name);
  return {
    kind: fault.kind,
    site: {
      file: fault.reference.site.file,
      line,
      column,
      name,
      container: container ?? undefined,
    },
    expected: isResolved(answer) ? answer.targets.map(({ id }) => id) : [],
    // A path on this machine means nothing to others.
    got: got?.outside ? { ...got, file: basename(got.file) } : got,
  };
}
