import type { WorkerRequest } from '../lib/worker-requests.ts';
import { worker } from './scope.ts';

export function onRequest(request: WorkerRequest, handle: () => Promise<void>): void {
  worker.addEventListener('message', (event) => {
    if (event.data === request) event.waitUntil(handle());
  });
}
