import type { Sensor } from '../device/ports.ts';

type OnFix = Parameters<Sensor['watch']>[0];
type OnProblem = Parameters<Sensor['watch']>[1];

const LOCK_NAME = 'samen.sending';
/** Long enough for this tab's own earlier watch to hand the lock back. */
const LOCK_PATIENCE_MS = 300;
const FRESH_FIX_AFTER_MS = 25_000;

/** This is what makes the browser ask permission. */
function watchPosition(onFix: OnFix, onProblem: OnProblem, signal: AbortSignal): void {
  // Its first answer is the last known location, dated as if it were new.
  let distrustsFirst = /Android.+Firefox/.test(navigator.userAgent);
  let watchId: number | undefined;
  let restartTimer: ReturnType<typeof setTimeout> | undefined;
  let hasFix = false;
  let isDenied = false;

  function stop(): void {
    clearTimeout(restartTimer);
    if (watchId !== undefined) navigator.geolocation.clearWatch(watchId);
  }

  // A watch need not report while standing still, but a new one always does.
  function restartLater(): void {
    clearTimeout(restartTimer);
    restartTimer = setTimeout(start, FRESH_FIX_AFTER_MS);
  }

  function handlePosition({ coords, timestamp }: GeolocationPosition): void {
    restartLater();
    const isDistrusted = distrustsFirst;
    distrustsFirst = false;
    // Some devices report (0, 0) when they have no position.
    if (isDistrusted || (coords.latitude === 0 && coords.longitude === 0)) return;
    hasFix = true;
    onFix({ lat: coords.latitude, lon: coords.longitude, accuracy_m: coords.accuracy || null }, timestamp);
  }

  function handleError(error: GeolocationPositionError): void {
    if (error.code === error.PERMISSION_DENIED) {
      stop();
      isDenied = true;
      onProblem('denied');
    } else if (!hasFix) {
      // A hiccup between fixes is no problem; a watch that gives none at all is.
      restartLater();
      onProblem('unavailable');
    }
  }

  function start(): void {
    stop();
    hasFix = isDenied = false;
    const options = { enableHighAccuracy: true, maximumAge: 0, timeout: 20_000 };
    watchId = navigator.geolocation.watchPosition(handlePosition, handleError, options);
  }

  /** Notices when location is allowed, or withdrawn, in the browser's settings. */
  async function followPermission(): Promise<void> {
    const permission = await navigator.permissions.query({ name: 'geolocation' });
    const follow = (): void => {
      if (permission.state === 'granted' && isDenied) start();
      if (permission.state === 'granted' || isDenied) return;
      stop();
      isDenied = true;
      onProblem('denied');
    };
    permission.addEventListener('change', follow, { signal });
  }

  signal.addEventListener('abort', stop);
  start();
  // Safari before 16 cannot tell, which leaves "Try again".
  followPermission().catch(() => {});
}

/** One tab sends. The next in line takes over when that one hides or closes. */
async function inTurn(start: () => void, onProblem: OnProblem, signal: AbortSignal): Promise<void> {
  const ended = new Promise((resolve) => signal.addEventListener('abort', resolve));
  const waiting = setTimeout(() => onProblem('otherTab'), LOCK_PATIENCE_MS);
  const hold = (): Promise<unknown> => {
    clearTimeout(waiting);
    if (!signal.aborted) {
      onProblem(null);
      start();
    }
    return ended;
  };
  try {
    await navigator.locks.request(LOCK_NAME, { signal }, hold);
  } catch {
    // Blocked storage has no locks. Two tabs sending is better than none.
    await hold();
  }
}

export const browserSensor: Sensor = {
  watch(onFix, onProblem) {
    const watching = new AbortController();
    const { signal } = watching;
    // Plain HTTP gives the same error as a refusal, so it has to be told apart first.
    if (!isSecureContext) onProblem('insecure');
    else if (!('geolocation' in navigator)) onProblem('unavailable');
    else void inTurn(() => watchPosition(onFix, onProblem, signal), onProblem, signal);
    return () => watching.abort();
  },
};
