export const MILE_M = 1609.344;
const FOOT_M = 0.3048;
/** The regions with the US system of measurement. Where both are in use, people walk in metres. */
const MILE_REGIONS = ['US', 'LR'];

export function usesMiles(locale: string): boolean {
  return MILE_REGIONS.includes(new Intl.Locale(locale).maximize().region ?? '');
}

/** Metres or feet up to a thousand of them, then kilometres or miles. */
export function lengthText(metres: number, locale: string): string {
  const isMiles = usesMiles(locale);
  const [small, large] = isMiles ? [metres / FOOT_M, metres / MILE_M] : [metres, metres / 1000];
  const write = (value: number, unit: string, maximumFractionDigits: number): string =>
    value.toLocaleString(locale, { style: 'unit', unit, maximumFractionDigits });
  if (Math.round(small) < 1000) return write(small, isMiles ? 'foot' : 'meter', 0);
  return write(large, isMiles ? 'mile' : 'kilometer', large < 10 ? 1 : 0);
}
