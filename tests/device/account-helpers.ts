import type { Tab } from '../support/device.ts';
import type { TestServer } from '../support/server.ts';

// The lowest cost that bcrypt takes.
process.env.LITE_AUTH_BCRYPT_COST = '4';

export const NEW_PASSWORD = 'only I know this';

/** The key with which an action fails. */
export const refusalOf = (action: Promise<unknown>) =>
  action.then(
    () => 'not refused',
    (error) => error.key,
  );

/** The ids of all sign-ins that the account has on the server. */
export async function signInsOf(server: TestServer, email: string) {
  const rows = await server.sql(
    'select s.id from auth.sessions s join auth.users u on u.id = user_id where email = $1',
    [email],
  );
  return rows.map(({ id }) => id);
}

export async function accountLogOf({ device }: Tab) {
  return (await device.call('list_events', { pair_id: null, max_count: 50 })).map(({ kind }) => kind);
}

/** Loses the reply to the next such request, and the signal with it. */
export function cutOffDuring({ network }: Tab, name: string) {
  network.intercept(name, (sent) => sent.forward().finally(() => network.setOnline(false)));
}

/** As the account log shows them: without those that a later line replaces. */
export async function signInLinesOn({ device }: Tab) {
  const events = await device.call('list_events', { pair_id: null, max_count: 50 });
  return events.filter(({ id, kind }) => kind === 'signed_in' && !events.some(({ detail }) => detail.replaces === id));
}
