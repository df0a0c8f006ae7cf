/** What a page asks of the service worker. */
export type WorkerRequest = 'take-over' | 'drop-old-versions';

/** What the service worker asks of a page. */
export interface PageRequest {
  openPath: string;
}
