export const MILE_M = 1609.344;
const FOOT_M = 0.3048;
const FEET_REGIONS = ['US', 'LR'];
/** Britain signs its roads in miles, and gives short distances in metres. */
const MILE_REGIONS = [...FEET_REGIONS, 'GB'];

/** Intl's objects are slow to make, and every move of every person writes a length. */
const regions = new Map<string, string>();
const formats = new Map<string, Intl.NumberFormat>();

function regionOf(locale: string): string {
  const region = regions.get(locale) ?? new Intl.Locale(locale).maximize().region ?? '';
  regions.set(locale, region);
  return region;
}

export function usesMiles(locale: string): boolean {
  return MILE_REGIONS.includes(regionOf(locale));
}

/** Metres or feet up to a thousand of them, then kilometres or miles. */
export function lengthText(metres: number, locale: string): string {
  const isMiles = usesMiles(locale);
  const isFeet = FEET_REGIONS.includes(regionOf(locale));
  const [small, large] = [metres / (isFeet ? FOOT_M : 1), metres / (isMiles ? MILE_M : 1000)];
  const write = (value: number, unit: string, maximumFractionDigits: number): string => {
    const key = `${locale} ${unit} ${maximumFractionDigits}`;
    const format = formats.get(key) ?? new Intl.NumberFormat(locale, { style: 'unit', unit, maximumFractionDigits });
    formats.set(key, format);
    return format.format(value);
  };
  if (Math.round(small) < 1000) return write(small, isFeet ? 'foot' : 'meter', 0);
  return write(large, isMiles ? 'mile' : 'kilometer', large < 10 ? 1 : 0);
}
