export { errorCode, logFailure } from '../functions/_shared/log-failure.ts';

/** A fault that the operator can fix. It is shown as one line, without a stack. */
export class StartupError extends Error {}

export function exitWith(error: unknown): never {
  console.error(error instanceof StartupError ? error.message : error);
  process.exit(1);
}
