import type { LatLngLiteral } from 'leaflet';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Point } from '../../lib/geo.ts';
import { REDUCED_MOTION, useMedia } from '../../lib/use-media.ts';

const GLIDE_MS = 700;
/** A longer step is a jump, and gliding would show a journey that nobody made. */
const LONGEST_GLIDE_DEG = 0.02;

/** Calls `draw` for each frame on the way to a point, without React redrawing. Returns the first point. */
export function useGlide({ lat, lon }: Point, draw: (place: LatLngLiteral) => void): LatLngLiteral {
  const isStill = useMedia(REDUCED_MOTION);
  const [first] = useState({ lat, lng: lon });
  const shownRef = useRef(first);
  const onFrame = useEffectEvent(draw);

  useEffect(() => {
    const from = shownRef.current;
    const stepDeg = Math.hypot(lat - from.lat, lon - from.lng);
    if (stepDeg === 0) return undefined;
    const startMs = performance.now();
    let frame = requestAnimationFrame(function step() {
      const isJump = isStill || stepDeg > LONGEST_GLIDE_DEG;
      const left = isJump ? 0 : Math.max(0, 1 - (performance.now() - startMs) / GLIDE_MS) ** 3;
      shownRef.current = { lat: lat + (from.lat - lat) * left, lng: lon + (from.lng - lon) * left };
      onFrame(shownRef.current);
      if (left > 0) frame = requestAnimationFrame(step);
    });
    return () => cancelAnimationFrame(frame);
  }, [lat, lon, isStill]);

  return first;
}
