import { expect } from 'vitest';
import { beginAs, type Transaction } from './direct-sql.ts';
import type { Person } from '../../support/people.ts';
import type { Stage } from './stage.ts';

export type Move = [who: Person, name: string, args?: object];

/** 'ok', or the error's message: a key, or something unforeseen such as a deadlock. */
export function outcomeOf(call: Promise<unknown>) {
  return call.then(
    () => 'ok',
    (error: Error) => error.message,
  );
}

export async function someoneWaits(stage: Stage) {
  const waiters = await stage.sql(
    "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'",
  );
  return waiters.length > 0;
}

/**
 * Holds the first call's transaction open until the second has finished or is waiting for it,
 * so that the two overlap on every run. Returns the second call's outcome.
 */
export function overlap(stage: Stage, [holder, name, args]: Move, second: Move) {
  return overlapWork(stage, holder, (transaction) => transaction.call(name, args), second);
}

export async function overlapWork(
  stage: Stage,
  holder: Person,
  work: (transaction: Transaction) => Promise<unknown>,
  [who, ...call]: Move,
) {
  const transaction = await beginAs(stage, holder);
  let second;
  try {
    await work(transaction);
    let finished = false;
    second = outcomeOf(who.call(call[0], { ...call[1] })).finally(() => (finished = true));
    await expect.poll(async () => finished || someoneWaits(stage), { interval: 5 }).toBe(true);
  } finally {
    await transaction.end('commit');
  }
  return second;
}

/** Overlaps two calls in the order given, or the other way round. */
export function race(stage: Stage, order: 'first' | 'second', no: Move, other: Move) {
  return order === 'first' ? overlap(stage, no, other) : overlap(stage, other, no);
}
