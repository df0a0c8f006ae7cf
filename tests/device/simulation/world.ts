// The people, browsers and time of one episode.
import type { Browser, Tab } from '../../support/device.ts';
import type { Person } from '../../support/people.ts';
import type { TestServer } from '../../support/server.ts';
import type { Random } from './random.ts';
import type { Side } from './truth.ts';

export interface Phone extends Browser {
  name: string;
  owner: Person;
  windows: Window[];
  /** No clock both sleeps and is set back: together those can date a no too early, and no device can tell. */
  quirk: 'none' | 'sleeps' | 'isSetWrong';
  hasBadSignal: boolean;
  isOnline: boolean;
}

export interface Window {
  name: string;
  phone: Phone;
  tab: Tab;
  isOpen: boolean;
  isVisible: boolean;
  /** By pair, or without one for the whole map: ends the look. */
  looks: Map<string | undefined, () => void>;
  /** The newest moment in `history` that this page has had word of. */
  toldOf: number;
}

export interface World {
  server: TestServer;
  random: Random;
  people: Person[];
  phones: Phone[];
  links: { code: string; inviter: Person; direction: string; duration_s: number; lasting: boolean }[];
  /** Each tap on "I am there" or "Cancel check-in". */
  closings: { phone: Phone; pairId: string; atMs: number }[];
  nowMs: number;
  /** Every state that the server has been in. The last is its present one. */
  history: Side[][];
  counts: Record<string, number>;
  steps: string[];
  /** Collected and not thrown, because most checks run inside a device's request. */
  faults: string[];
}

export const present = (world: World) => world.history.at(-1) ?? [];

export const openWindows = (world: World) =>
  world.phones.flatMap(({ windows }) => windows).filter(({ isOpen }) => isOpen);

export function count({ counts }: World, what: string) {
  counts[what] = (counts[what] ?? 0) + 1;
}

/** Ids differ from run to run, so they are numbered in the order in which they come up. */
export function story({ steps, faults }: World) {
  const numbers = new Map<string, number>();
  return [...steps, ...faults.slice(0, 1).map((fault) => `FAULT: ${fault}`)]
    .join('\n')
    .replaceAll(/[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}/g, (id) => {
      if (!numbers.has(id)) numbers.set(id, numbers.size + 1);
      return `#${numbers.get(id)}`;
    });
}

export function note(world: World, line: string) {
  world.steps.push(`${new Date(world.nowMs).toISOString().slice(11, 23)} ${line}`);
}

/** Moves every clock. A sleeping phone's steady clock and timers stand still. */
export function passTime(world: World, ms: number, sleeper?: Phone) {
  world.nowMs += ms;
  sleeper?.clock.step(ms);
  for (const phone of world.phones) if (phone !== sleeper) phone.clock.fastForward(ms);
}
