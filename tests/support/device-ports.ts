// A device's clock, sensor and storage, under a test's control.
import type { DeviceStorage, Sensor, SensorProblem } from '../../web/src/device/ports.ts';
import type { Fix } from '../../web/src/lib/geo.ts';

export type ScriptedClock = ReturnType<typeof scriptedClock>;

/** It runs by itself like a real one. With `standsStill` it moves only when told to. */
export function scriptedClock({ skewMs = 0, standsStill = false } = {}) {
  const timers = new Set<{ dueMs: number; action: () => void }>();
  const startMs = Date.now();
  let wallShiftMs = skewMs;
  let skippedMs = 0;
  let alarm: NodeJS.Timeout | undefined;

  const steadyMs = () => skippedMs + (standsStill ? 0 : performance.now());
  const first = () => [...timers].sort((one, other) => one.dueMs - other.dueMs)[0];
  const untilNextTimerMs = () => Math.max(0, (first()?.dueMs ?? Infinity) - steadyMs());

  function setAlarm() {
    clearTimeout(alarm);
    if (!standsStill && timers.size > 0) alarm = setTimeout(runDue, Math.min(untilNextTimerMs(), 2 ** 30));
  }

  function runDue() {
    for (let timer = first(); timer && timer.dueMs <= steadyMs(); timer = first()) {
      timers.delete(timer);
      timer.action();
    }
    setAlarm();
  }

  return {
    wallMs: () => (standsStill ? startMs : Date.now()) + skippedMs + wallShiftMs,
    steadyMs,
    after(delayMs: number, action: () => void) {
      const cancel = () => {
        timers.delete(timer);
        setAlarm();
      };
      const timer = { dueMs: steadyMs() + delayMs, action };
      timers.add(timer);
      setAlarm();
      return cancel;
    },
    /** Sets the time of day forward or back. A sleeping phone also looks like a step forward. */
    step(byMs: number) {
      wallShiftMs += byMs;
    },
    /** Lets time pass on this clock alone, and runs the timers that are then due. See also `devices.pass`. */
    fastForward(byMs: number) {
      skippedMs += byMs;
      runDue();
    },
  };
}

export function scriptedSensor(clock: ScriptedClock) {
  const watchers = new Set<Parameters<Sensor['watch']>>();
  let starts = 0;
  return {
    watch(...watcher: Parameters<Sensor['watch']>) {
      starts += 1;
      watchers.add(watcher);
      return () => void watchers.delete(watcher);
    },
    isOn: () => watchers.size > 0,
    starts: () => starts,
    /** A reading that comes while the sensor is off is lost. */
    give({ lat, lon, accuracy_m = 10 }: Pick<Fix, 'lat' | 'lon'> & Partial<Fix>, { ageMs = 0 } = {}) {
      for (const [onFix] of Array.from(watchers)) onFix({ lat, lon, accuracy_m }, clock.wallMs() - ageMs);
    },
    fail(problem: SensorProblem | null) {
      for (const [, onProblem] of Array.from(watchers)) onProblem(problem);
    },
  };
}

/** One browser's storage. As in a browser, a change is there at once, and other tabs are told a moment later. */
export function scriptedStorage(entries: Record<string, string> = {}) {
  const saved = new Map(Object.entries(entries));
  const listeners = new Set<{ tab: object; listener: (key: string) => void }>();
  let isFull = false;

  function forTab(isOpen: () => boolean): DeviceStorage {
    const unsaved = new Map<string, string>();

    function write(key: string, value: string | undefined) {
      unsaved.delete(key);
      if (!isOpen() || saved.get(key) === value) return;
      if (value === undefined) saved.delete(key);
      else if (isFull) return void unsaved.set(key, value);
      else saved.set(key, value);
      for (const entry of listeners) {
        if (entry.tab !== unsaved) setImmediate(() => listeners.has(entry) && entry.listener(key));
      }
    }

    return {
      keys: () => [...new Set([...saved.keys(), ...unsaved.keys()])],
      get: (key) => unsaved.get(key) ?? saved.get(key) ?? null,
      set: write,
      remove: (key) => write(key, undefined),
      isSaved: (key) => !unsaved.has(key),
      onChange(listener) {
        const entry = { tab: unsaved, listener };
        listeners.add(entry);
        return () => void listeners.delete(entry);
      },
    };
  }

  return {
    /** What would survive a reload. No tab is told of a change made here. */
    saved,
    /** While full, each tab keeps what it writes in its own memory. */
    setFull(value: boolean) {
      isFull = value;
    },
    forTab,
  };
}
