import type { LatLngLiteral, Marker as LeafletMarker } from 'leaflet';
import { memo, type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { Circle, Marker } from 'react-leaflet';
import { useTranslations } from 'use-intl';
import { usePerson } from '../../bindings/use-person.ts';
import type { Pair, Position } from '../../device/schemas.ts';
import type { Fix, Point } from '../../lib/geo.ts';
import { REDUCED_MOTION, useMedia } from '../../lib/use-media.ts';
import { Face } from '../../ui/face.tsx';
import { SignalBubble } from '../../ui/signal-bubble.tsx';
import styles from './marker.module.css';
import type { Pixel } from './spread.ts';
import { useAgeText } from './use-age-text.ts';
import { useIcon } from './use-icon.ts';

const GLIDE_MS = 700;
/** A longer step is a jump, and gliding would show a journey that nobody made. */
const LONGEST_GLIDE_DEG = 0.02;

/** Calls `draw` for each frame on the way to a point, without React redrawing. Returns the first point. */
function useGlide({ lat, lon }: Point, draw: (place: LatLngLiteral) => void): LatLngLiteral {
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

interface PlaceProps {
  fix: Fix;
  colour: string;
  hasCircle: boolean;
  zIndexOffset: number;
  onClick?: () => void;
  children: ReactNode;
}

/** Something that glides along with a fix, and the circle that the fix is sure to be in. */
function Gliding({ fix, colour, hasCircle, zIndexOffset, onClick, children }: PlaceProps): ReactNode {
  const { element, icon } = useIcon();
  const marker = useRef<LeafletMarker>(null);
  const first = useGlide(fix, (place) => marker.current?.setLatLng(place));
  const centre = useMemo(() => ({ lat: fix.lat, lng: fix.lon }), [fix.lat, fix.lon]);
  const style = useMemo(() => ({ color: colour, fillOpacity: 0.14, opacity: 0.45, weight: 1 }), [colour]);
  return (
    <>
      {hasCircle && fix.accuracy_m !== null && (
        <Circle center={centre} radius={fix.accuracy_m} interactive={false} pathOptions={style} />
      )}
      <Marker
        ref={marker}
        position={first}
        icon={icon}
        interactive={onClick !== undefined}
        // The row of faces is the keyboard's way to a person.
        keyboard={false}
        zIndexOffset={zIndexOffset}
        eventHandlers={{ click: () => onClick?.() }}
      />
      {createPortal(children, element)}
    </>
  );
}

export function OwnMarker({ fix, isStale }: { fix: Fix; isStale: boolean }): ReactNode {
  const t = useTranslations('map');
  return (
    <Gliding fix={fix} colour="var(--accent)" hasCircle zIndexOffset={0}>
      <figure className={styles.own} aria-label={t('yourMarker')} data-stale={isStale || undefined} />
    </Gliding>
  );
}

interface Props {
  pair: Pair;
  position: Position;
  /** The position's, on the copy of the world that is in view. */
  lon: number;
  /** Away from other markers. A line then leads to the true spot. */
  offset: Pixel;
  isSelected: boolean;
  onSelect: (pairId: string) => void;
}

export const PersonMarker = memo(function PersonMarker(props: Props): ReactNode {
  const { pair, position, lon, offset, isSelected, onSelect } = props;
  const t = useTranslations('map');
  const { name, colour } = usePerson(pair);
  const age = useAgeText(position);
  const isArea = position.precision === 'approximate';
  const lengthPx = Math.hypot(offset.x, offset.y);

  return (
    <Gliding
      fix={{ ...position, lon }}
      colour={colour}
      hasCircle={isArea || isSelected}
      // The further aside, the lower, so that a line passes under the faces that it crosses.
      zIndexOffset={Math.max(600, 3000 - Math.round(4 * lengthPx))}
      onClick={() => onSelect(pair.id)}
    >
      {/* An area has no spot to point at: its centre is not where the person is. */}
      {lengthPx > 0 && !isArea && (
        <span
          className={styles.lead}
          style={{ color: colour, width: lengthPx, rotate: `${Math.atan2(offset.y, offset.x)}rad` }}
        />
      )}
      <figure
        className={styles.marker}
        style={{ transform: `translate(${offset.x}px, ${offset.y}px)` }}
        aria-label={t(isArea ? 'partnerArea' : 'partnerMarker', { name })}
        data-area={isArea || undefined}
        data-stale={age !== null || undefined}
        data-selected={isSelected || undefined}
      >
        <Face name={name} colour={colour} state={age ? 'stale' : 'live'} />
        <span className={styles.name}>{isArea ? t('areaLabel', { name }) : name}</span>
        {age && <span className={styles.age}>{age}</span>}
        <span className={styles.signal}>
          <SignalBubble pair={pair} />
        </span>
      </figure>
    </Gliding>
  );
});
