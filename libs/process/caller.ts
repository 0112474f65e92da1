export type Environment = Readonly<Record<string, string | undefined>>;

/** Who asks: a command, or one Nx task with the variables of its own `.env` files. */
export interface Caller {
  environment: Environment;
  cwd: string;
}

export function thisCaller(): Caller {
  return { environment: { ...process.env }, cwd: process.cwd() };
}

export const withoutVariables = (environment: Environment, names?: RegExp): Environment =>
  Object.fromEntries(Object.entries(environment).filter(([name]) => !names?.test(name)));
