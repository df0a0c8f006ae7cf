import type { Person } from '../../support/people.ts';
import { SUBSCRIPTION } from './api-calls.ts';
import type { Stage } from './stage.ts';

export function subscribe(who: Person, device = who.name) {
  return who.call('subscribe_push', { ...SUBSCRIPTION, endpoint: `https://web.push.apple.com/${device}` });
}

export async function claim(stage: Stage, { byMail = false } = {}) {
  return (await stage.sql('select public.claim_messages($1) as messages', [byMail]))[0]!.messages;
}

/** Empties the outbox as the `notify` function does. Returns a line such as "Anna: proposed" for each message. */
export async function sent(stage: Stage, options = {}) {
  const lines: string[] = [];
  for (const { id, kind, subscription } of await claim(stage, options)) {
    await stage.sql('select public.finish_message($1)', [id]);
    lines.push(`${subscription?.endpoint.split('/').at(-1) ?? 'mail'}: ${kind}`);
  }
  return lines.sort();
}

export async function remindersOf(who: Person): Promise<string[]> {
  return (await who.call('get_overview')).reminders.map(({ kind }: { kind: string }) => kind);
}
