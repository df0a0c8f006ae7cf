import { useDevice, useSnapshot } from '../../bindings/use-device.ts';

/** False while a no lives in this page's memory only, where a reload would lose it. */
export function useCanReload(): boolean {
  return useSnapshot(useDevice().canReload);
}
