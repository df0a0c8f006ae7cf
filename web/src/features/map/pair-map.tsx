import 'leaflet/dist/leaflet.css';
import type { ReactNode } from 'react';
import { AttributionControl, MapContainer, ScaleControl } from 'react-leaflet';
import { useTranslations } from 'use-intl';
import { type Fix, longitudeNear } from '../../lib/geo.ts';
import { Background } from './background/background.tsx';
import { Follow } from './follow.tsx';
import styles from './map.module.css';
import { PersonMarker } from './person-marker.tsx';
import type { SeenPosition } from './use-look.ts';

interface Props {
  name: string;
  partner: SeenPosition | null;
  own: Fix | null;
}

export function PairMap({ name, partner, own }: Props): ReactNode {
  const t = useTranslations('map');
  const ownNearby = own && partner ? { ...own, lon: longitudeNear(own.lon, partner.lon) } : own;
  const isArea = partner?.precision === 'approximate';

  return (
    <section className={styles.frame} aria-label={t('label')}>
      <MapContainer className={styles.map} center={[30, 0]} zoom={2} maxZoom={19} attributionControl={false}>
        <Background />
        <AttributionControl prefix={false} />
        <ScaleControl imperial={false} />
        {ownNearby && <PersonMarker kind="own" fix={ownNearby} name={t('you')} label={t('yourMarker')} />}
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
        <Follow fixes={[ownNearby, partner].filter((fix) => fix !== null)} />
      </MapContainer>
    </section>
  );
}
