import type { LatLngLiteral } from 'leaflet';
import { useEffect, useRef, useState } from 'react';
import type { Point } from '../../lib/geo.ts';
import { REDUCED_MOTION, useMedia } from './use-media.ts';

const GLIDE_MS = 700;
/** A longer step is a jump, and gliding would show a journey that nobody made. */
const LONGEST_GLIDE_DEG = 0.02;

/** Where to draw a marker on its way to a point. */
export function useGlide({ lat, lon }: Point): LatLngLiteral {
  const isStill = useMedia(REDUCED_MOTION);
  const [shown, setShown] = useState({ lat, lng: lon });
  const shownRef = useRef(shown);

  useEffect(() => {
    const from = shownRef.current;
    const stepDeg = Math.hypot(lat - from.lat, lon - from.lng);
    if (stepDeg === 0) return undefined;
    const startMs = performance.now();
    let frame = requestAnimationFrame(function draw() {
      const isJump = isStill || stepDeg > LONGEST_GLIDE_DEG;
      const left = isJump ? 0 : Math.max(0, 1 - (performance.now() - startMs) / GLIDE_MS) ** 3;
      shownRef.current = { lat: lat + (from.lat - lat) * left, lng: lon + (from.lng - lon) * left };
      setShown(shownRef.current);
      if (left > 0) frame = requestAnimationFrame(draw);
    });
    return () => cancelAnimationFrame(frame);
  }, [lat, lon, isStill]);

  return shown;
}
