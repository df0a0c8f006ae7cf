import 'leaflet/dist/leaflet.css';
import type { Map as LeafletMap } from 'leaflet';
import { type ReactNode, useEffect, useState } from 'react';
import { MapContainer } from 'react-leaflet';
import { useTranslations } from 'use-intl';
import { type Fix, longitudeNear, type Point } from '../../lib/geo.ts';
import { Background } from './background/background.tsx';
import { MapControls } from './map-controls.tsx';
import styles from './map.module.css';
import { DraftPin, MeetingPin } from './meeting/meeting-pin.tsx';
import type { Placing } from './meeting/use-placing.ts';
import { PersonMarker } from './person-marker.tsx';
import { removeAfterZoom } from './remove-after-zoom.ts';
import type { SeenPosition } from './use-look.ts';
import { REDUCED_MOTION, useMedia } from './use-media.ts';
import { middleOf } from './view.ts';

interface Props {
  name: string;
  partner: SeenPosition | null;
  own: Fix | null;
  isOwnStale: boolean;
  meeting: Point | null;
  placing: Placing;
}

export function PairMap({ name, partner, own, isOwnStale, meeting, placing }: Props): ReactNode {
  const { draft, setDraft, noteRef } = placing;
  const t = useTranslations('map');
  const isAnimated = !useMedia(REDUCED_MOTION);
  const [map, setMap] = useState<LeafletMap | null>(null);
  const [opening, setOpening] = useState<HTMLElement | null>(null);
  const anchorLon = (partner ?? own ?? meeting)?.lon;
  const nearby = <Place extends Point>(place: Place): Place => ({
    ...place,
    lon: longitudeNear(place.lon, anchorLon ?? place.lon),
  });
  const ownNearby = own && nearby(own);
  const meetingNearby = meeting && { ...nearby(meeting), accuracy_m: null };
  const isArea = partner?.precision === 'approximate';

  const keysLabel = t('keys');
  useEffect(() => {
    map?.getContainer().setAttribute('role', 'group');
    map?.getContainer().setAttribute('aria-label', keysLabel);
  }, [map, keysLabel]);

  useEffect(() => {
    if (map) removeAfterZoom(map);
  }, [map]);

  const needsPoint = draft?.point === null;
  useEffect(() => {
    if (!needsPoint || !map || !opening) return;
    const { lat, lng } = middleOf(map, opening);
    setDraft({ point: { lat, lon: lng }, isChosen: false });
  }, [needsPoint, map, opening, setDraft]);

  return (
    <section className={styles.frame} aria-label={t('label')}>
      <MapContainer
        ref={setMap}
        className={styles.map}
        center={[30, 0]}
        zoom={2}
        maxZoom={19}
        attributionControl={false}
        zoomControl={false}
        zoomAnimation={isAnimated}
        fadeAnimation={isAnimated}
        inertia={isAnimated}
      >
        <Background />
        {ownNearby && (
          <PersonMarker kind="own" fix={ownNearby} name={t('you')} label={t('yourMarker')} isStale={isOwnStale} />
        )}
        {partner && (
          <PersonMarker
            key={partner.precision}
            kind={isArea ? 'area' : 'partner'}
            fix={partner}
            name={name}
            label={t(isArea ? 'partnerArea' : 'partnerMarker', { name })}
            isStale={partner.freshness === 'stale'}
          />
        )}
        {meetingNearby && !draft && <MeetingPin point={meetingNearby} />}
        {draft?.point && opening && (
          <DraftPin
            point={nearby(draft.point)}
            opening={opening}
            onMove={(point) => setDraft({ point, isChosen: true })}
            onDone={() => noteRef.current?.focus()}
            onCancel={() => setDraft(null)}
          />
        )}
      </MapContainer>
      {/* Beside the map rather than in it, where Leaflet would take its clicks and keys. */}
      <div ref={setOpening} className={styles.opening}>
        {map && opening && (
          <MapControls
            map={map}
            opening={opening}
            name={name}
            partner={partner}
            everything={[ownNearby, partner, meetingNearby].filter((fix) => fix !== null)}
            isHeld={draft !== null}
          />
        )}
      </div>
    </section>
  );
}
