import type { Layer } from 'leaflet';
import { PMTiles } from 'pmtiles';
import { leafletLayer } from 'protomaps-leaflet';
import { createStreetSource } from './street-source.ts';

export interface StreetFile {
  url: string;
  attribution: string;
  maxZoom: number;
}

/** Draws a Protomaps file, fetching only the byte ranges in view. */
export function createStreetLayer(
  { url, attribution, maxZoom }: StreetFile,
  locale: string,
  isDark: boolean,
  removed: AbortSignal,
): Layer {
  const lang = new Intl.Locale(locale).language;
  const layer = leafletLayer({
    url: new PMTiles(createStreetSource(url, removed)),
    attribution,
    maxDataZoom: maxZoom,
    flavor: isDark ? 'dark' : 'light',
    lang,
    zIndex: 1,
    className: 'streets',
  });
  // Where the file ends, the world outline shows through.
  layer.backgroundColor = undefined;
  return layer as unknown as Layer;
}
