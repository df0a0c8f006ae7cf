const NO_REPLY = 0;

/** A failed call. `key` is the server's error key, which the messages translate. */
export class ApiError extends Error {
  readonly key: string;
  readonly status: number;
  readonly hint: string | null;

  constructor(key: string, status: number, hint: string | null = null) {
    super(key);
    this.key = status === NO_REPLY ? 'unreachable' : key;
    this.status = status;
    this.hint = hint;
  }
}

export function hasKey(error: unknown, key: string): boolean {
  return error instanceof ApiError && error.key === key;
}

/** Whether the same call may succeed later. Any other refusal is final. */
export function isTemporary(error: unknown): boolean {
  return error instanceof ApiError && (error.status === NO_REPLY || error.status === 429 || error.status >= 500);
}

export function unreachable(): ApiError {
  return new ApiError('unreachable', NO_REPLY);
}
