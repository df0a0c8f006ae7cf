/** What a page asks of the service worker. */
export type WorkerRequest = 'take-over' | 'drop-old-versions';
