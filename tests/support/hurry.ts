import { vi } from 'vitest';

/** Shortens the rest of the server's jobs that repeat after `restMs`. Returns the function that undoes this. */
export function hurry(restMs: number) {
  const { setTimeout } = globalThis;
  const spy = vi
    .spyOn(globalThis, 'setTimeout')
    .mockImplementation((job, ms, ...args) => setTimeout(job, ms === restMs && job.name === 'run' ? 50 : ms, ...args));
  return () => spy.mockRestore();
}
