import type { ReactNode } from 'react';
import { useOverview } from '../../bindings/use-device.ts';
import { hasKey } from '../../device/api-error.ts';
import { ErrorNotice } from '../../ui/notice.tsx';

/** Why a yes failed, for as long as that is true: "Send from this device" can put it right. */
export function YesError({ error }: { error: Error | null }): ReactNode {
  const { me } = useOverview();
  return <ErrorNotice error={hasKey(error, 'not_sender') && me.sender !== 'other_device' ? null : error} />;
}
