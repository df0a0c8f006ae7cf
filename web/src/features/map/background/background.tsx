import type { Layer } from 'leaflet';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { TileLayer, useMap } from 'react-leaflet';
import { useLocale } from 'use-intl';
import { useConfig } from '../../../bindings/use-device.ts';
import { DARK, useMedia } from '../use-media.ts';
import type { StreetFile } from './street-layer.ts';

const TILE_PATIENCE_MS = 2000;

/** Adds a layer whose code loads on demand. If that fails, the markers and the words still work. */
function LazyLayer({ load }: { load: () => Promise<Layer> }): ReactNode {
  const map = useMap();
  useEffect(() => {
    let isCurrent = true;
    const adding = load().then(
      (layer) => (isCurrent ? layer.addTo(map) : undefined),
      () => undefined,
    );
    return () => {
      isCurrent = false;
      void adding.then((layer) => layer?.remove());
    };
  }, [map, load]);
  return null;
}

function World(): ReactNode {
  const isDark = useMedia(DARK);
  const load = useCallback(async () => (await import('./world-layer.ts')).createWorldLayer(isDark), [isDark]);
  return <LazyLayer load={load} />;
}

/** The outline costs 300 kB, so it is fetched only when tiles fail or keep people waiting. */
function TilesOverWorld({ url, attribution }: { url: string; attribution: string }): ReactNode {
  const [tiles, setTiles] = useState<'waiting' | 'arriving' | 'missing'>('waiting');
  useEffect(() => {
    if (tiles !== 'waiting') return undefined;
    const timer = setTimeout(() => setTiles('missing'), TILE_PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [tiles]);

  return (
    <>
      {tiles === 'missing' && <World />}
      <TileLayer
        url={url}
        attribution={attribution}
        maxZoom={19}
        className="picture-tiles"
        referrerPolicy="strict-origin"
        eventHandlers={{
          tileload: () => setTiles((current) => (current === 'waiting' ? 'arriving' : current)),
          tileerror: () => setTiles('missing'),
        }}
      />
    </>
  );
}

function Streets({ file }: { file: StreetFile }): ReactNode {
  const locale = useLocale();
  const isDark = useMedia(DARK);
  const load = useCallback(
    async () => (await import('./street-layer.ts')).createStreetLayer(file, locale, isDark),
    [file, locale, isDark],
  );
  return <LazyLayer load={load} />;
}

/** Whatever tiles this server offers, over a world outline that needs no one else's server. */
export function Background(): ReactNode {
  const { tiles } = useConfig();
  if (tiles.kind === 'url') return <TilesOverWorld url={tiles.url} attribution={tiles.attribution} />;
  return (
    <>
      <World />
      {tiles.kind === 'pmtiles' && <Streets file={tiles} />}
    </>
  );
}
