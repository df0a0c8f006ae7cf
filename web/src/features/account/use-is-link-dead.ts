import { useEffect } from 'react';
import * as z from 'zod/mini';
import { useAction, useConfig } from '../../bindings/use-device.ts';

const refusal = z.object({ open: z.literal(false) });

async function isRefused(code: string): Promise<boolean> {
  const headers = { 'Content-Type': 'application/json' };
  const response = await fetch('/invitation-check', { method: 'POST', headers, body: JSON.stringify({ code }) });
  return response.ok && refusal.safeParse(await response.json()).success;
}

/**
 * Whether a server that takes only invited people has said that this link admits nobody.
 * Without an answer, the sign-up itself tells.
 */
export function useIsLinkDead(code: string): boolean {
  const mustAsk = useConfig().signups === 'invited' && code !== '';
  const { mutate, data, variables } = useAction(isRefused);
  useEffect(() => {
    if (mustAsk) mutate(code);
  }, [code, mustAsk, mutate]);
  return data === true && variables === code;
}
