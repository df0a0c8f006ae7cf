import { afterAll, beforeAll, beforeEach } from 'vitest';
import { outsideServer } from '../../support/outside-server.ts';
import { type Person, signInAgain, signUp } from '../../support/people.ts';
import { startTestServer, type TestServer } from '../../support/server.ts';

export type Stage = ReturnType<typeof useStage>;

// Replica mode lifts the log's append-only trigger and the foreign keys, for this statement only.
const ERASE_EVERYTHING = `do $$
declare
  name text;
begin
  set local session_replication_role = replica;
  for name in select tablename from pg_tables where schemaname = 'private' and tablename not in ('sign_ins', 'push_keys') loop
    execute format('delete from private.%I where true', name);
  end loop;
  update private.sign_ins set is_sender = false, password_checked_at = null, unused_event_id = null where true;
end $$`;

// At module level, so that the guard-removal script can run every file's tests on one server.
let server: Omit<TestServer, 'settings'>;
const accounts = new Map<string, Person>();

/** One server for the file, emptied before each test. Accounts are kept: bcrypt is slow. */
export function useStage() {
  beforeAll(async () => {
    server = outsideServer() ?? (await startTestServer());
  });
  afterAll(() => server.close());
  beforeEach(erase);

  async function erase() {
    await server.sql(ERASE_EVERYTHING);
    const kept = [...accounts.values()].map((account) => account.signInId);
    await server.sql('delete from auth.sessions where id <> all ($1::uuid[])', [kept]);
  }

  /** Dates a sign-in to the moved clock, and says whether it still exists. */
  async function makeRecent(who: Person) {
    const rows = await server.sql('update auth.sessions set created_at = private.now() where id = $1 returning id', [
      who.signInId,
    ]);
    return rows.length === 1;
  }

  async function person(name: string) {
    let account = accounts.get(name);
    if (!account || !(await makeRecent(account))) {
      account = await signUp(server, name, { profile: false });
      accounts.set(name, account);
      await makeRecent(account);
    }
    await account.call('set_profile', { display_name: name });
    return account;
  }

  async function secondDevice(owner: Person) {
    const device = await signInAgain(server, owner);
    await makeRecent(device);
    return device;
  }

  return {
    get server() {
      return server;
    },
    erase,
    person,
    secondDevice,
    makeRecent,
    sql: (text: string, params: unknown[] = []) => server.sql(text, params),
    advanceClock: (seconds: number) => server.advanceClock(seconds),
    nowMs: async () => Number((await server.sql('select private.now() as now'))[0]!.now),
    count: async (table: string) => (await server.sql(`select 1 from private.${table}`)).length,
  };
}
