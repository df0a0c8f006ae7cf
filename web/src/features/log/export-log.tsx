import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import Papa from 'papaparse';
import type { ReactNode } from 'react';
import { useTimeZone, useTranslations } from 'use-intl';
import { useDevice, useOverview } from '../../bindings/use-device.ts';
import type { LogEvent } from '../../device/schemas.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { downloadFile } from '../../lib/download.ts';
import { Button } from '../../ui/button.tsx';
import { Row } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/notice.tsx';
import { localDay, localTimeText } from './days.ts';
import { fetchAllEvents, type LoggedPair } from './use-events.ts';
import { useSentences } from './use-sentences.ts';

const TYPES = { csv: 'text/csv;charset=utf-8', json: 'application/json' };
/** Without it, Excel reads UTF-8 as Windows-1252. */
const BYTE_ORDER_MARK = '\uFEFF';

/** A table that a spreadsheet in this locale opens in columns, with no cell taken for a formula. */
function toCsv(rows: string[][], locale: string): string {
  // Where the decimal mark is a comma, spreadsheets expect semicolons between cells.
  const delimiter = (0.5).toLocaleString(locale).includes(',') ? ';' : ',';
  return BYTE_ORDER_MARK + Papa.unparse(rows, { delimiter, quotes: true, escapeFormulae: true });
}

export function ExportLog({ pair }: { pair: LoggedPair }): ReactNode {
  const t = useTranslations('log.export');
  const device = useDevice();
  const { me } = useOverview();
  const partnerName = usePartnerName(pair);
  const zone = useTimeZone() ?? '';
  const { sentence, receipt } = useSentences(pair);

  function asCsv(events: LogEvent[]): string {
    const rows = events.map((event) => [
      localTimeText(event.at),
      event.until ? localTimeText(event.until) : '',
      event.actor_id === null ? '' : event.actor_id === me.id ? me.display_name : partnerName,
      event.kind,
      [sentence(event), ...receipt(event)].join(' '),
    ]);
    return toCsv([[t('time', { zone }), t('until'), t('who'), t('kind'), t('what')], ...rows], navigator.language);
  }

  function asJson(events: LogEvent[]): string {
    const log = {
      pair_id: pair.id,
      people: [{ id: me.id, display_name: me.display_name }, pair.partner],
      events: events.map((event) => ({
        ...event,
        at: new Date(event.at),
        until: event.until ? new Date(event.until) : null,
      })),
    };
    return JSON.stringify(log, null, 2);
  }

  const save = useMutation({
    async mutationFn(extension: keyof typeof TYPES) {
      const events = await fetchAllEvents(device.call, pair.id);
      const name = `samen-log-${localDay(device.nowMs())}.${extension}`;
      downloadFile(name, TYPES[extension], extension === 'csv' ? asCsv(events) : asJson(events));
    },
  });

  return (
    <>
      <Row>
        {(['csv', 'json'] as const).map((extension) => (
          <Button key={extension} variant="quiet" disabled={save.isPending} onClick={() => save.mutate(extension)}>
            <Download />
            {t(extension)}
          </Button>
        ))}
      </Row>
      <ErrorNotice error={save.error} />
    </>
  );
}
