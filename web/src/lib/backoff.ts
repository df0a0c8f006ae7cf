/** How long to wait before the next try: 1 s, doubling with each earlier retry, up to 30 s. */
export function backoffMs(retries: number): number {
  return Math.min(1000 * 2 ** retries, 30_000);
}
