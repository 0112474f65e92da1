export interface Counts {
  found: number;
  phantoms: number;
  missed: number;
}

export interface Tally {
  right: number;
  wrong: number;
  missed: number;
  phantoms: number;
}

export interface Figures {
  precision: number;
  recall: number;
  f1: number;
}

/** With one side empty the figures are 0. They are 1 only if both are, and so agree. */
export function figuresOf({ found, phantoms, missed }: Counts): Figures {
  const share = (part: number, whole: number): number =>
    whole > 0 ? part / whole : Number(phantoms + missed === 0);
  return {
    precision: share(found, found + phantoms),
    recall: share(found, found + missed),
    f1: share(2 * found, 2 * found + phantoms + missed),
  };
}

/** A wrong answer is both one too many and one too few. */
export const figuresOfNames = ({ right, wrong, missed, phantoms }: Tally): Figures =>
  figuresOf({ found: right, phantoms: wrong + phantoms, missed: wrong + missed });

/** Rounded down, so that only a perfect figure shows as one. */
export const showFigure = (figure: number): string =>
  (Math.floor(figure * 1000 + 1e-9) / 1000).toFixed(3);

/** Each figure that is too low, in words. A threshold that is not given is 1. */
export function belowThresholds(
  figures: Figures,
  least: Partial<Figures>,
  hasKnown: boolean,
): string[] {
  const aside = hasKnown ? ', without the known findings,' : '';
  return (['precision', 'recall'] as const)
    .filter((name) => figures[name] < (least[name] ?? 1))
    .map((name) => `${name}${aside} is ${showFigure(figures[name])}, below ${least[name] ?? 1}`);
}
