import { control, type Map as LeafletMap } from 'leaflet';
import { type LucideIcon, Minus, Plus, Crosshair, Users } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import type { Fix } from '../../lib/geo.ts';
import { usesMiles } from './lengths.ts';
import styles from './map.module.css';
import { useFollowing } from './use-following.ts';
import { middleOf } from './view.ts';

interface ControlProps {
  icon: LucideIcon;
  label: string;
  isPressed?: boolean;
  onClick: () => void;
}

function Control({ icon: Icon, label, isPressed, onClick }: ControlProps): ReactNode {
  return (
    <button type="button" aria-label={label} title={label} aria-pressed={isPressed} onClick={onClick}>
      <Icon />
    </button>
  );
}

/** Leaflet's scale and attribution, moved out of its corners into one row that the sheet cannot cover. */
function Credits({ map }: { map: LeafletMap }): ReactNode {
  const isMiles = usesMiles(useLocale());
  const rowRef = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const controls = [
      control.scale({ metric: !isMiles, imperial: isMiles, maxWidth: 64 }),
      control.attribution({ prefix: false }),
    ];
    rowRef.current?.append(...controls.flatMap((each) => each.addTo(map).getContainer() ?? []));
    return () => controls.forEach((each) => each.remove());
  }, [map, isMiles]);
  return <div ref={rowRef} className={styles.credits} />;
}

interface Props {
  map: LeafletMap;
  opening: HTMLElement;
  name: string;
  partner: Fix | null;
  everything: Fix[];
  /** While a pin is being placed, the map moves only by hand. */
  isHeld: boolean;
}

/** Keeps everyone or only the partner in view until the person moves the map, and then offers the way back. */
export function MapControls({ map, opening, name, partner, everything, isHeld }: Props): ReactNode {
  const t = useTranslations('map');
  const [prefersPartner, setPrefersPartner] = useState(false);
  const [isFree, setIsFree] = useState(false);
  const isOnPartner = prefersPartner && partner !== null;
  const release = (): void => setIsFree((current) => current || !isHeld);
  useFollowing(map, opening, isFree || isHeld ? [] : isOnPartner ? [partner] : everything, release);

  function follow(onlyPartner: boolean): void {
    setPrefersPartner(onlyPartner);
    setIsFree(false);
  }

  function zoom(step: number): void {
    release();
    map.setZoomAround(middleOf(map, opening), map.getZoom() + step);
  }

  return (
    <>
      {isFree && !isHeld && (
        <button type="button" className={styles.resume} onClick={() => setIsFree(false)}>
          {t('follow')}
        </button>
      )}
      <div className={styles.controls}>
        {!isHeld && (
          <div>
            <Control icon={Users} label={t('fit')} isPressed={!isFree && !isOnPartner} onClick={() => follow(false)} />
            {partner && (
              <Control
                icon={Crosshair}
                label={t('followPartner', { name })}
                isPressed={!isFree && isOnPartner}
                onClick={() => follow(true)}
              />
            )}
          </div>
        )}
        <div>
          <Control icon={Plus} label={t('zoomIn')} onClick={() => zoom(1)} />
          <Control icon={Minus} label={t('zoomOut')} onClick={() => zoom(-1)} />
        </div>
      </div>
      <Credits map={map} />
    </>
  );
}
