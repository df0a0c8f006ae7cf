import type { Layer } from 'leaflet';
import pRetry from 'p-retry';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { LayerGroup, TileLayer, useMap, useMapEvent } from 'react-leaflet';
import { useLocale } from 'use-intl';
import { useConfig } from '../../../bindings/use-device.ts';
import { backoffMs } from '../../../lib/backoff.ts';
import { DARK, useMedia } from '../../../lib/use-media.ts';
import type { StreetFile } from './street-layer.ts';

const WORLD_MAX_ZOOM = 13;
const WORLD_CREDIT = 'Natural Earth, <a href="https://www.geonames.org">GeoNames</a>';
const TILE_PATIENCE_MS = 2000;
const MAX_RETRY_MS = 10_000;

/** Adds a layer that loads on demand. Until that succeeds, the markers and the words still work. */
function LazyLayer({ load }: { load: (removed: AbortSignal) => Promise<Layer> }): ReactNode {
  const map = useMap();
  useEffect(() => {
    const removal = new AbortController();
    const { signal } = removal;
    const attempt = (): Promise<Layer> =>
      load(signal).catch((cause: unknown) => {
        // p-retry would give up at the TypeError of a failed import.
        throw new Error('The layer did not load.', { cause });
      });
    let added: Layer | undefined;
    pRetry(attempt, { retries: Infinity, maxTimeout: MAX_RETRY_MS, signal }).then(
      (layer) => (added = signal.aborted ? undefined : layer.addTo(map)),
      () => {},
    );
    return () => {
      removal.abort();
      added?.remove();
    };
  }, [map, load]);
  return null;
}

const failuresOfTile = new WeakMap<HTMLImageElement, number>();

/** Leaflet asks for a tile once, and shows it whenever its image loads. */
function retryTile(tile: HTMLImageElement): void {
  const failures = failuresOfTile.get(tile) ?? 0;
  failuresOfTile.set(tile, failures + 1);
  setTimeout(() => tile.isConnected && tile.setAttribute('src', tile.src), backoffMs(failures));
}

function World(): ReactNode {
  const isDark = useMedia(DARK);
  const load = useCallback(
    async () => (await import('./world-layer.ts')).createWorldLayer(isDark, WORLD_MAX_ZOOM),
    [isDark],
  );
  const map = useMap();
  const [isDrawn, setIsDrawn] = useState(map.getZoom() <= WORLD_MAX_ZOOM);
  useMapEvent('zoomend', () => setIsDrawn(map.getZoom() <= WORLD_MAX_ZOOM));
  return (
    <>
      <LazyLayer load={load} />
      {isDrawn && <LayerGroup attribution={WORLD_CREDIT} />}
    </>
  );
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
          tileerror({ tile }) {
            setTiles('missing');
            retryTile(tile);
          },
        }}
      />
    </>
  );
}

function Streets({ file }: { file: StreetFile }): ReactNode {
  const locale = useLocale();
  const isDark = useMedia(DARK);
  const load = useCallback(
    async (removed: AbortSignal) =>
      (await import('./street-layer.ts')).createStreetLayer(file, locale, isDark, removed),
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
