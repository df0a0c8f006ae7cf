import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useDevice, useOverview, usePendingNos } from '../../bindings/use-device.ts';
import type { Pair } from '../../device/schemas.ts';
import { standingYeses } from '../../device/who-sees.ts';
import { Button } from '../../ui/button.tsx';

const MAX_NAMES = 3;

/** Some partners by name, or by number when the names would not fit. */
export function useWho(): (pairs: Pair[]) => { names: string; count: number } {
  const t = useTranslations('exposure');
  const format = useFormatter();
  return (pairs) => {
    const names = pairs.map(({ partner }) => partner.display_name ?? '');
    const count = names.length;
    return { names: count > MAX_NAMES ? t('people', { count }) : format.list(names), count };
  };
}

/** Those who could start a share that locates me, by adding their yes to mine. */
export function useOpenYeses(): Pair[] {
  const { haltOf } = usePendingNos();
  return useOverview().pairs.filter((pair) => !pair.share && standingYeses(pair).ownProposal && !haltOf(pair));
}

export function OpenYeses(): ReactNode {
  const t = useTranslations('exposure');
  const who = useWho();
  const open = useOpenYeses();
  return open.length > 0 && <p>{t('openYes', who(open))}</p>;
}

/** The button of the bar's first row. It leaves nothing that locates me, or could come to. */
export function StopAll(): ReactNode {
  const t = useTranslations('exposure');
  const device = useDevice();
  const who = useWho();
  const concerned = useOverview().pairs.filter(({ share, proposal }) => share ?? proposal?.by_me);

  function stop(): void {
    device.stopAll();
    // The bar also lists the shares in which I only watch.
    for (const pair of concerned) if (pair.share && !pair.share.my_precision) device.stop(pair.id);
  }

  const label = concerned.length === 1 ? t('stopWith', { name: who(concerned).names }) : undefined;
  return (
    <Button variant="danger" aria-label={label} data-never-moves onClick={stop}>
      {t(concerned.length > 1 ? 'stopAll' : 'stop')}
    </Button>
  );
}
