import { useEffect, useState } from 'react';
import * as z from 'zod/mini';
import { useConfig } from '../../bindings/use-device.ts';

const refusal = z.object({ open: z.literal(false) });

async function isRefused(code: string, signal: AbortSignal): Promise<boolean> {
  const headers = { 'Content-Type': 'application/json' };
  const response = await fetch('/invitation-check', {
    method: 'POST',
    headers,
    body: JSON.stringify({ code }),
    signal,
  });
  return response.ok && refusal.safeParse(await response.json()).success;
}

/** Whether a server that takes only invited people has said that this link admits nobody. */
export function useIsLinkDead(code: string): boolean {
  const mustAsk = useConfig().signups === 'invited' && code !== '';
  const [deadCode, setDeadCode] = useState<string>();

  useEffect(() => {
    if (!mustAsk) return undefined;
    const leaving = new AbortController();
    isRefused(code, leaving.signal).then(
      (isDead) => setDeadCode(isDead ? code : undefined),
      // Without an answer, the sign-up itself tells.
      () => {},
    );
    return () => leaving.abort();
  }, [code, mustAsk]);

  return code === deadCode;
}
