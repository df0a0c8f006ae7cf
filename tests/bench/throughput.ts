import { query } from '../../supabase/local/database/database.ts';
import { loadCatalogue } from '../../supabase/local/rpc/catalogue.ts';
import { callStatement } from '../../supabase/local/rpc/statement.ts';
import { call } from './client.ts';
import { rounded } from './figures.ts';
import { type Backend, type Couple, type Member, startSite } from './site.ts';

type Call = (who: Member, name: string, args: Record<string, unknown>) => Promise<unknown>;

const CALLERS = 16;
const [WARM_UP_S, MEASURE_S] = [3, 4];
const GOAL = { embedded: 0.6, Postgres: 0.35 };

async function callsPerSecond(couples: Couple[], once: (couple: Couple) => Promise<unknown>) {
  const start = performance.now() + WARM_UP_S * 1000;
  const end = start + MEASURE_S * 1000;
  let calls = 0;
  await Promise.all(
    couples.map(async (couple) => {
      while (performance.now() < end) {
        await once(couple);
        if (performance.now() > start) calls += 1;
      }
    }),
  );
  return calls / ((performance.now() - start) / 1000);
}

/** The viewer is the one who publishes here, so that no fix is watched and none causes a ping. */
async function measure(couples: Couple[], send: Call) {
  const Publish = await callsPerSecond(couples, ({ viewer }) => send(viewer, 'publish_position', { lat: 50, lon: 4 }));
  for (const { sender, viewer, pair_id } of couples) {
    await send(sender, 'publish_position', { lat: 50, lon: 4 });
    await send(viewer, 'open_look', { pair_id });
  }
  const Read = await callsPerSecond(couples, ({ viewer, pair_id }) => send(viewer, 'read_position', { pair_id }));
  return { Publish, Read };
}

export async function throughput(backend: Backend) {
  let direct = { Publish: 0, Read: 0 };
  await using site = await startSite(backend, {
    pairs: CALLERS,
    async first(pool, couples) {
      const catalogue = await loadCatalogue(pool, 'authenticated');
      direct = await measure(couples, (who, name, args) =>
        query(pool, callStatement(catalogue.get(name)!, args, who.claims)),
      );
    },
  });
  const served = await measure(site.couples, (who, name, args) => call(site, who, name, args));
  return (['Publish', 'Read'] as const).map((kind) => ({
    name: `${kind} calls a second`,
    measured: rounded(served[kind]),
    baseline: rounded(direct[kind]),
    result: `${Math.round((served[kind] / direct[kind]) * 100)}%`,
    goal: `${GOAL[backend] * 100}%`,
    isReached: served[kind] / direct[kind] >= GOAL[backend],
  }));
}
