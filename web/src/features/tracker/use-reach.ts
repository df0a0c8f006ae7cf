import { useConfig } from '../../bindings/use-device.ts';
import { useMedia } from '../../lib/use-media.ts';
import { type Reach, reachOf } from './reach.ts';

export function useReach(): Reach {
  return reachOf(useConfig(), {
    userAgent: navigator.userAgent,
    isTouch: useMedia('(pointer: coarse)'),
    isInstalled: useMedia('(display-mode: standalone)') || Reflect.get(navigator, 'standalone') === true,
    origin: location.origin,
  });
}
