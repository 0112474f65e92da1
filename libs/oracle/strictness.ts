import type { AbsentError } from '../model/index.js';
import type { Environment } from '../process/index.js';

const STRICT_VARIABLE = 'FIXTURE_ORACLE_STRICT';

function readSwitch(text: string | undefined): boolean | undefined {
  return text ? !/^(0|false|no|off)$/i.test(text.trim()) : undefined;
}

/** Whether what is absent fails the run, or only skips the fixture. */
export function isStrict(
  absent: Pick<AbsentError, 'failsInCi'>,
  option: boolean | undefined,
  environment: Environment,
): boolean {
  const asked = option ?? readSwitch(environment[STRICT_VARIABLE]);
  return asked ?? (absent.failsInCi && (readSwitch(environment.CI) ?? false));
}
