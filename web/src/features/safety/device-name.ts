type Patterns = [name: string, pattern: RegExp][];

// The first match wins: most browsers also call themselves Chrome and Safari, and Android is a Linux.
const BROWSERS: Patterns = [
  ['Edge', /\bEdg(e|A|iOS)?\//],
  ['Opera', /\b(OPR|OPT|OPiOS)\//],
  ['Samsung Internet', /\bSamsungBrowser\//],
  ['DuckDuckGo', /\b(DuckDuckGo|Ddg)\//],
  ['Firefox', /\b(Firefox|FxiOS)\//],
  ['Chrome', /(Chrome|Chromium|CriOS)\//],
  ['Safari', /\bVersion\/.*\bSafari\//],
];

const SYSTEMS: Patterns = [
  ['iPhone', /\biPhone\b/],
  ['iPad', /\biPad\b/],
  ['Android', /\bAndroid\b/],
  ['Windows', /\bWindows\b/],
  ['Chromebook', /\bCrOS\b/],
  ['Mac', /\bMacintosh\b/],
  ['Linux', /\bLinux\b/],
];

/** Only names from the lists above: a user agent is written by whoever signed in. */
export function deviceName(userAgent: string | null): { browser: string | undefined; system: string | undefined } {
  const firstOf = (patterns: Patterns): string | undefined =>
    patterns.find(([, pattern]) => pattern.test(userAgent ?? ''))?.[0];
  return { browser: firstOf(BROWSERS), system: firstOf(SYSTEMS) };
}
