// Protomaps' own colours are too pale to read in sunlight, and its streets have no outline.
import { DARK, type Flavor, LIGHT } from '@protomaps/basemaps';
import { exp, type LabelRule, labelRules, LineSymbolizer, type PaintRule, paintRules } from 'protomaps-leaflet';

export const STREET_COLOURS = {
  light: {
    land: '#f4efe4',
    built: '#ebe3d4',
    buildings: '#d2c6b0',
    green: '#b9dca6',
    water: '#8ec6e6',
    outline: '#918672',
    street: '#ffffff',
    mainStreet: '#fbdd8e',
    label: '#2f2a24',
    waterLabel: '#123f5e',
  },
  dark: {
    land: '#24272b',
    built: '#2b2e33',
    buildings: '#41454c',
    green: '#244a34',
    water: '#143d5c',
    outline: '#16181b',
    street: '#70767f',
    mainStreet: '#a08d5c',
    label: '#f3eee6',
    waterLabel: '#b5dcf5',
  },
};

type Colours = (typeof STREET_COLOURS)['light'];

/** Narrowest first. Each width is in pixels, at a zoom. */
const STREETS = [
  {
    kind: 'minor_road',
    fromZoom: 13,
    colour: 'street',
    widths: [
      [13, 0.6],
      [15, 2.5],
      [18, 12],
    ],
  },
  {
    kind: 'major_road',
    fromZoom: 10,
    colour: 'mainStreet',
    widths: [
      [10, 1],
      [15, 4.5],
      [18, 16],
    ],
  },
  {
    kind: 'highway',
    fromZoom: 7,
    colour: 'mainStreet',
    widths: [
      [7, 1.2],
      [15, 6],
      [18, 18],
    ],
  },
] satisfies { kind: string; fromZoom: number; colour: keyof Colours; widths: number[][] }[];

function flavorOf(
  base: Flavor,
  { land, built, buildings, green, water, outline, street, label, waterLabel }: Colours,
): Flavor {
  const all = (names: (keyof Flavor)[], colour: string): object =>
    Object.fromEntries(names.map((name) => [name, colour]));
  return {
    ...base,
    ...all(['earth', 'roads_label_minor_halo', 'roads_label_major_halo', 'city_label_halo', 'state_label_halo'], land),
    ...all(['hospital', 'industrial', 'school', 'pedestrian', 'aerodrome'], built),
    ...all(['park_a', 'park_b', 'wood_a', 'wood_b', 'scrub_a', 'scrub_b', 'zoo'], green),
    ...all(['roads_label_minor', 'roads_label_major', 'city_label', 'state_label', 'country_label'], label),
    ...all(['major', 'railway', 'boundaries'], base === DARK ? street : outline),
    buildings,
    water,
    ocean_label: waterLabel,
  };
}

export function streetStyle(isDark: boolean, lang: string): { paintRules: PaintRule[]; labelRules: LabelRule[] } {
  const colours = STREET_COLOURS[isDark ? 'dark' : 'light'];
  const flavor = flavorOf(isDark ? DARK : LIGHT, colours);
  const lines = (isOutline: boolean): PaintRule[] =>
    STREETS.map(({ kind, fromZoom, colour, widths }) => ({
      dataLayer: 'roads',
      minzoom: fromZoom,
      filter: (_zoom, { props }) => props.kind === kind,
      symbolizer: new LineSymbolizer({
        color: colours[isOutline ? 'outline' : colour],
        width: (zoom) => exp(1.6, widths)(zoom) + (isOutline ? 1.5 : 0),
        lineCap: 'round',
        lineJoin: 'round',
      }),
    }));
  return { paintRules: [...paintRules(flavor), ...lines(true), ...lines(false)], labelRules: labelRules(flavor, lang) };
}
