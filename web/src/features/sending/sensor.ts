import type { Fix } from '../../lib/geo.ts';

export type SensorProblem = 'denied' | 'unavailable' | 'insecure';

const FRESH_FIX_AFTER_MS = 25_000;

/** Reports fresh fixes until the returned function is called. This is what makes the browser ask permission. */
export function watchSensor(onFix: (fix: Fix) => void, onProblem: (problem: SensorProblem) => void): () => void {
  // Plain HTTP gives the same error as a refusal, so it has to be told apart first.
  if (!isSecureContext || !('geolocation' in navigator)) {
    onProblem(isSecureContext ? 'unavailable' : 'insecure');
    return () => {};
  }

  let watchId: number | undefined;
  let restartTimer: ReturnType<typeof setTimeout> | undefined;
  let hasFix = false;

  function stop(): void {
    clearTimeout(restartTimer);
    if (watchId !== undefined) navigator.geolocation.clearWatch(watchId);
  }

  // A watch need not report while standing still, but a new one always does.
  function restartLater(): void {
    clearTimeout(restartTimer);
    restartTimer = setTimeout(start, FRESH_FIX_AFTER_MS);
  }

  function handlePosition({ coords }: GeolocationPosition): void {
    restartLater();
    // Some devices report (0, 0) when they have no position.
    if (coords.latitude === 0 && coords.longitude === 0) return;
    hasFix = true;
    onFix({ lat: coords.latitude, lon: coords.longitude, accuracy_m: coords.accuracy || null });
  }

  function handleError(error: GeolocationPositionError): void {
    if (error.code === error.PERMISSION_DENIED) {
      stop();
      onProblem('denied');
    } else if (!hasFix) {
      // A hiccup between fixes is no problem; a watch that gives none at all is.
      restartLater();
      onProblem('unavailable');
    }
  }

  function start(): void {
    stop();
    hasFix = false;
    watchId = navigator.geolocation.watchPosition(handlePosition, handleError, {
      enableHighAccuracy: true,
      maximumAge: 0,
      timeout: 20_000,
    });
  }

  start();
  return stop;
}
