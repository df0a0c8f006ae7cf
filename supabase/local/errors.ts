export { errorCode, logFailure } from '../functions/_shared/log-failure.ts';

/** A fault that the operator can fix. It is shown as one line, without a stack. */
export class StartupError extends Error {}
