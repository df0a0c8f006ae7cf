import pRetry from 'p-retry';
import { EtagMismatch, FetchSource, type RangeResponse, type Source } from 'pmtiles';

const MAX_RETRY_MS = 10_000;
/** A lost signal can leave a request hanging. Each try gets this much longer, so that a slow one succeeds in the end. */
const PATIENCE_MS = 20_000;

/** Reads byte ranges, and retries until the layer is removed. The libraries never ask again after a failure. */
export function createStreetSource(url: string, removed: AbortSignal): Source {
  const file = new FetchSource(url);

  function getBytes(offset: number, length: number, signal?: AbortSignal, etag?: string): Promise<RangeResponse> {
    async function attempt(tries: number): Promise<RangeResponse> {
      const request = new AbortController();
      const abort = (): void => request.abort();
      const timer = setTimeout(abort, tries * PATIENCE_MS);
      signal?.addEventListener('abort', abort);
      try {
        return await file.getBytes(offset, length, request.signal, etag);
      } catch (error) {
        // p-retry gives up at a TypeError whose wording it does not know, and browsers have many for a broken download.
        throw error instanceof EtagMismatch ? error : new Error('The streets did not load.', { cause: error });
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
      }
    }
    return pRetry(attempt, {
      retries: Infinity,
      maxTimeout: MAX_RETRY_MS,
      signal,
      // A mismatch means that the file was replaced, which pmtiles handles itself.
      shouldRetry: ({ error }) => !removed.aborted && !(error instanceof EtagMismatch),
    });
  }

  return { getKey: () => url, getBytes };
}
