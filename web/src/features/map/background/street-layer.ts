import type { Layer } from 'leaflet';
import { PMTiles } from 'pmtiles';
import { leafletLayer } from 'protomaps-leaflet';
import { createStreetSource } from './street-source.ts';
import { streetStyle } from './street-style.ts';

export interface StreetFile {
  url: string;
  attribution: string;
  maxZoom: number;
}

/** Draws a Protomaps file, fetching only the byte ranges in view. Where the file ends, the world outline shows through. */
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
    ...streetStyle(isDark, lang),
    lang,
    zIndex: 1,
    className: 'streets',
  });
  return layer as unknown as Layer;
}
