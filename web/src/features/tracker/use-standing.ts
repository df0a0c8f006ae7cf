import { useOverview } from '../../bindings/use-device.ts';
import { standing, type Tracker } from './standing.ts';

export function useStanding(tracker: Tracker): ReturnType<typeof standing> {
  const { me, pairs } = useOverview();
  const isLocated = pairs.some((pair) => pair.share?.my_precision);
  return standing(tracker, me.sender, isLocated);
}
