import { control, type Map as LeafletMap } from 'leaflet';
import { type LucideIcon, Minus, Plus, Crosshair, Scan } from 'lucide-react';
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
    const scale = control.scale({ metric: !isMiles, imperial: isMiles, maxWidth: 64, updateWhenIdle: true }).addTo(map);
    const controls = [scale, map.attributionControl.setPrefix(false)];
    rowRef.current?.append(...controls.flatMap((each) => each.getContainer() ?? []));
    return () => void scale.remove();
  }, [map, isMiles]);
  return <div ref={rowRef} className={styles.credits} />;
}

interface Props {
  map: LeafletMap;
  opening: HTMLElement;
  everyone: Fix[];
  /** The person whose card is open, and what to keep in view for them. */
  selected: { id: string; name: string; fixes: Fix[] } | null;
  /** While a pin is being placed, the map moves only by hand. */
  isHeld: boolean;
}

/** Fits everyone, follows one person, or stays where it was dragged, and then offers the way back. */
export function MapControls({ map, opening, everyone, selected, isHeld }: Props): ReactNode {
  const t = useTranslations('map');
  const [view, setView] = useState<'everyone' | 'one' | 'free'>('one');
  const [viewedId, setViewedId] = useState(selected?.id);
  if (selected?.id !== viewedId) {
    setViewedId(selected?.id);
    if (selected) setView('one');
  }
  const canFollow = selected !== null && selected.fixes.length > 0;
  const isFollowing = canFollow && view === 'one';
  const release = (): void => setView((current) => (isHeld ? current : 'free'));
  useFollowing(map, opening, view === 'free' || isHeld ? [] : isFollowing ? selected.fixes : everyone, release);

  function zoom(step: number): void {
    release();
    map.setZoomAround(middleOf(map, opening), map.getZoom() + step);
  }

  return (
    <>
      <div className={styles.controls}>
        <div className={styles.zoom} data-wanted={view === 'free' || isHeld || undefined}>
          <Control icon={Plus} label={t('zoomIn')} onClick={() => zoom(1)} />
          <Control icon={Minus} label={t('zoomOut')} onClick={() => zoom(-1)} />
        </div>
        {!isHeld && everyone.length > 0 && (
          <div>
            {canFollow && (
              <Control
                icon={Crosshair}
                label={t('followPartner', { name: selected.name })}
                isPressed={isFollowing}
                onClick={() => setView('one')}
              />
            )}
            <Control
              icon={Scan}
              label={t('fit')}
              isPressed={view !== 'free' && !isFollowing}
              onClick={() => setView('everyone')}
            />
          </div>
        )}
      </div>
      <Credits map={map} />
    </>
  );
}
