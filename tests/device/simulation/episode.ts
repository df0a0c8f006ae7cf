// One episode: three new people with two phones each, random steps, and now and then a calm in which all must be well.
import { hashSync } from 'bcryptjs';
import { scriptedNetwork } from '../../support/device-network.ts';
import { scriptedClock, scriptedSensor, scriptedStorage } from '../../support/device-ports.ts';
import { createDevices, createVault } from '../../support/device.ts';
import { type Person, signUp } from '../../support/people.ts';
import type { TestServer } from '../../support/server.ts';
import { checkClosingsArrived, checkInTaps } from './check-ins.ts';
import { READING_LON } from './checks.ts';
import type { Ledger } from './ledger.ts';
import { createRandom } from './random.ts';
import { type Choice, tapsOn } from './taps.ts';
import { EXACT, seenNow } from './truth.ts';
import { createWire } from './wire.ts';
import { count, note, openWindows, passTime, type Phone, present, story, type Window, type World } from './world.ts';

const NAMES = ['Anna', 'Bram', 'Cleo'];
const SENDS_READABLE = 'Cleo';
const STEPS_BETWEEN_CALMS = 200;
const WAITS_MS = [3000, 3000, 3000, 16_000, 16_000, 16_000, 45_000, 45_000, 310_000];
const CLOCK_STEPS_MS = [1500, 30_000, 600_000, 86_400_000];
/** Longer than any poll, retry or pause between fixes. */
const CALM_WAIT_MS = 100_000;

export class Episode {
  readonly world: World;
  private readonly ledger: Ledger = { yeses: [], nos: [], maps: new Map() };
  private readonly devices;
  private readonly wire;
  /** Where the last step happened. */
  private window?: Window;

  constructor(server: TestServer, seed: number, counts: World['counts']) {
    const lists = { people: [], phones: [], links: [], closings: [], history: [], steps: [], faults: [] };
    this.world = { server, random: createRandom(seed), nowMs: Date.UTC(2030, 0, 1), counts, ...lists };
    this.devices = createDevices(server);
    this.wire = createWire(this.world, this.ledger);
  }

  /** Returns what happened, step by step. It ends at the first fault. */
  async play(steps: number) {
    const { world, wire } = this;
    try {
      await wire.readServer();
      for (const name of NAMES) await this.addPerson(name);
      for (const owner of world.people) for (const kind of ['phone', 'laptop']) this.addPhone(owner, kind);
      await this.calm();
      for (let step = 1; step <= steps && world.faults.length === 0; step += 1) {
        await this.step();
        if (step % STEPS_BETWEEN_CALMS === 0 || step === steps) await this.calm();
      }
    } finally {
      this.devices.close();
    }
    return { story: story(world), faults: world.faults };
  }

  private async addPerson(name: string) {
    const { server, people } = this.world;
    const person = await signUp(server, name);
    // At the real cost, checking passwords would take a fifth of the run.
    await server.sql('update auth.users set encrypted_password = $1 where id = $2', [
      hashSync(person.password, 4),
      person.id,
    ]);
    people.push(person);
  }

  private addPhone(owner: Person, kind: string) {
    const { random, server, phones } = this.world;
    const clock = scriptedClock({ standsStill: true, skewMs: random.pick([0, 0, 72_000, -7_200_000]) });
    const phone: Phone = {
      name: `${owner.name}'s ${kind}`,
      owner,
      clock,
      sensor: scriptedSensor(clock),
      storage: scriptedStorage(),
      network: scriptedNetwork(server.url, clock),
      vault: { ...createVault(owner.name !== SENDS_READABLE), compute: this.wire.compute },
      windows: [],
      quirk: random.pick(['none', 'none', 'sleeps', 'isSetWrong'] as const),
      hasBadSignal: false,
      isOnline: true,
    };
    phones.push(phone);
    this.addWindow(phone);
  }

  private addWindow(phone: Phone) {
    const name = `${phone.name}/${phone.windows.length + 1}`;
    const window = { name, phone, isOpen: true, isVisible: true, looks: new Map(), toldOf: 0 } as Window;
    window.tab = this.devices.openBeside({ ...phone, network: this.wire.networkOf(window) });
    phone.windows.push(window);
  }

  private reload(window: Window) {
    Object.assign(window, { isOpen: true, toldOf: 0, looks: new Map() });
    window.tab.reload();
  }

  private close(window: Window) {
    window.isOpen = false;
    window.tab.close();
  }

  private show(window: Window, isVisible: boolean) {
    window.isVisible = isVisible;
    window.tab.setVisible(isVisible);
  }

  private connect(phone: Phone, isOnline: boolean) {
    phone.isOnline = isOnline;
    phone.network.setOnline(isOnline);
  }

  private giveReading({ sensor }: Phone, ageMs = 0) {
    const { readingTimes } = this.wire;
    const lat = (480_000 + readingTimes.size) / 10_000;
    readingTimes.set(lat, this.world.nowMs - ageMs);
    sensor.give({ lat, lon: READING_LON }, { ageMs });
    return lat;
  }

  private tap(window: Window) {
    const { config, signIn } = window.tab.snapshot();
    const taps = tapsOn(this.world, this.ledger, window);
    const choices = [...taps.choices(), ...checkInTaps(this.world, window)];
    // Beside the other tap and not in its place, or too few shares would start.
    if (choices.length > 0 && this.world.random.chance(0.4)) this.world.random.weighted(taps.mapChoices())();
    if (choices.length > 0) this.world.random.weighted(choices)();
    else if (config && !signIn) taps.signIn();
  }

  private mishaps(window: Window): Choice[] {
    const { world } = this;
    const { random } = world;
    const { phone, isOpen, isVisible } = window;
    const [waitMs, stepMs] = [random.pick(WAITS_MS), random.pick(CLOCK_STEPS_MS) * random.pick([1, -1])];
    const mishap = (weight: number, kind: string, act: () => void, detail = ''): Choice => [
      weight,
      () => {
        note(world, `${window.name}: ${kind} ${detail}`);
        count(world, kind);
        act();
      },
    ];
    const changeSignal = () => (phone.hasBadSignal = !phone.hasBadSignal);
    return [
      mishap(3, 'wait', () => passTime(world, waitMs), `${waitMs} ms`),
      mishap(phone.quirk === 'sleeps' ? 3 : 0, 'sleep', () => passTime(world, waitMs, phone), `${waitMs} ms`),
      mishap(phone.quirk === 'isSetWrong' ? 6 : 0, 'clock step', () => phone.clock.step(stepMs), `${stepMs} ms`),
      mishap(isOpen ? 2 : 10, 'reload', () => this.reload(window)),
      mishap(isOpen ? 1 : 0, 'close', () => this.close(window)),
      mishap(phone.windows.length < 2 ? 1 : 0, 'second tab', () => this.addWindow(phone)),
      mishap(isVisible ? 2 : 12, isVisible ? 'hide' : 'show', () => this.show(window, !isVisible)),
      mishap(phone.isOnline ? 2 : 8, phone.isOnline ? 'offline' : 'online', () => this.connect(phone, !phone.isOnline)),
      mishap(5, phone.hasBadSignal ? 'good signal' : 'bad signal', changeSignal),
    ];
  }

  /** People mostly use their phone. Otherwise the laptop would take over too often for anything to be sent. */
  private pickWindow() {
    const { random, phones } = this.world;
    return random.pick(random.weighted(phones.map((phone) => [phone.name.endsWith('phone') ? 3 : 1, phone])).windows);
  }

  private async step() {
    const { world } = this;
    const { random } = world;
    count(world, 'steps');
    // Second thoughts, and a reading in the very tick of a tap, are where the faults are.
    const isHasty = random.chance(0.3);
    if (!isHasty || random.chance(0.5)) await this.wire.settle();
    passTime(world, isHasty ? 1 : 100 + random.below(900));
    if (!isHasty) await this.wire.settle();
    if (!isHasty || !this.window) this.window = this.pickWindow();
    const { window } = this;
    const canTap = window.isOpen && window.isVisible;
    const readSensors = () => {
      for (const phone of world.phones.filter(({ sensor }) => sensor.isOn())) {
        // A browser may first answer with a reading that it has kept.
        if (random.chance(0.1)) this.giveReading(phone, 20_000 + random.below(100_000));
        this.giveReading(phone);
      }
    };
    random.weighted([[canTap ? 45 : 0, () => this.tap(window)], [30, readSensors], ...this.mishaps(window)])();
  }

  private async wait(ms: number) {
    passTime(this.world, ms);
    await this.wire.settle();
  }

  /** With the network back, every no must arrive, every screen catch up, and every fix get through. */
  private async calm() {
    const { world, wire, ledger } = this;
    await wire.settle();
    if (world.faults.length > 0) return;
    note(world, 'calm');
    for (const phone of world.phones) {
      const [first, ...others] = phone.windows as [Window, ...Window[]];
      phone.hasBadSignal = false;
      if (!phone.isOnline) this.connect(phone, true);
      if (!first.isOpen) this.reload(first);
      if (!first.isVisible) this.show(first, true);
      for (const other of others) this.close(other);
    }
    wire.flush();
    await wire.settle();
    await this.wait(CALM_WAIT_MS);
    // A Stop everything that waited for one sign-in ends the others.
    for (let round = 0; round < 4; round += 1) {
      for (const window of openWindows(world)) {
        if (window.tab.snapshot().signIn) continue;
        tapsOn(world, ledger, window).signIn();
        await wire.settle();
        await this.wait(CALM_WAIT_MS);
      }
    }
    for (const no of ledger.nos)
      if (!no.hasArrived) world.faults.push(`${no.rpc} from ${no.window.name} never arrived`);
    checkClosingsArrived(world);
    for (const window of openWindows(world)) {
      const { overview, failure, nos, closings, isSayingYes } = window.tab.snapshot();
      if (!overview || failure || nos.length + closings.length > 0 || isSayingYes)
        world.faults.push(`${window.name} stays unsure`);
      window.toldOf = world.history.length - 1;
    }
    await wire.settle();
    for (const person of world.people) if (world.faults.length === 0) await this.checkFixesArrive(person);
  }

  /** Everybody taps what their screen asks for, until every device has a key that the others believe. */
  private async trustEveryone() {
    for (const step of ['add', 'trust']) {
      for (const { tab } of openWindows(this.world)) {
        for (const [pairId, pair] of Object.entries(tab.snapshot().encryption.pairs)) {
          if (step === 'trust') tab.device.trustKeys(pairId, pair?.newKeys ?? []);
          else if (!pair?.safetyCode) tab.device.addThisDevice(pairId);
        }
      }
      await this.wire.settle();
    }
  }

  /** When another share ends meanwhile, the device starts a new watch, and a real sensor answers that too. */
  private async giveReadingToSend(phone: Phone): Promise<number> {
    const starts = phone.sensor.starts();
    const lat = this.giveReading(phone);
    await this.wait(31_000);
    return phone.sensor.starts() > starts ? this.giveReadingToSend(phone) : lat;
  }

  private async checkFixesArrive(person: Person) {
    const { world } = this;
    const sides = () => present(world).filter((side) => side.personId === person.id && seenNow(side) === EXACT);
    // A timed pause may lift meanwhile, too late for this fix.
    const awaited = sides().map(({ pairId }) => pairId);
    if (awaited.length === 0) return;
    const own = openWindows(world).filter(({ phone }) => phone.owner === person);
    const window = own.find(({ tab }) => tab.snapshot().overview?.me?.sender === 'this_device') ?? own[0]!;
    if (window.tab.snapshot().sending.problem === 'notSender') tapsOn(world, this.ledger, window).takeOver();
    await this.wait(1000);
    await this.trustEveryone();
    await this.wait(31_000);
    const lat = await this.giveReadingToSend(window.phone);
    for (const side of sides().filter(({ pairId }) => awaited.includes(pairId))) {
      count(world, 'fixes awaited in a calm');
      const arrived = side.lat ?? (await this.wire.storedLat(side));
      if (side.lat === null) count(world, 'sealed fixes awaited in a calm');
      if (arrived !== lat) world.faults.push(`fix ${lat} from ${window.name} never reached ${side.pairId}`);
    }
  }
}
