import { useEffect, useState } from 'react';
import { backoffMs } from '../lib/backoff.ts';
import { connectBackend } from './backend.ts';

const MAX_RETRY_MS = 8000;

/** Follows the first attempt to connect, and after a failure tries again until one succeeds. */
export function useBackend(firstAttempt: Promise<void>): 'connecting' | 'failed' | 'connected' {
  const [state, setState] = useState<'connecting' | 'failed' | 'connected'>('connecting');

  useEffect(() => {
    const ended = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    let failures = 0;

    function end(): void {
      ended.abort();
      clearTimeout(timer);
    }

    async function follow(attempt: Promise<void>): Promise<void> {
      try {
        await attempt;
        end();
        setState('connected');
      } catch {
        if (ended.signal.aborted) return;
        setState('failed');
        clearTimeout(timer);
        timer = setTimeout(retry, Math.min(backoffMs(failures++), MAX_RETRY_MS));
      }
    }

    function retry(): void {
      void follow(connectBackend());
    }

    window.addEventListener('online', retry, { signal: ended.signal });
    void follow(firstAttempt);
    return end;
  }, [firstAttempt]);

  return state;
}
