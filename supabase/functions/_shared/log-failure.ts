export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** Only the kind of an error is logged: its message may quote a coordinate or a secret. */
export function logFailure(what: string, error: unknown): void {
  console.error(`${what} (${errorCode(error) ?? (error instanceof Error ? error.name : 'unknown error')})`);
}
