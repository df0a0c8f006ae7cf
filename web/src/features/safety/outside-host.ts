/** The host that serves a tile URL such as `https://{s}.example.org/{z}/{x}/{y}.png`, unless it is this page's own. */
export function outsideHost(tileUrl: string, pageOrigin: string): string | undefined {
  const { host } = new URL(tileUrl.replace('{s}.', '').replace('{s}', 'a'), pageOrigin);
  return host === new URL(pageOrigin).host ? undefined : host;
}
