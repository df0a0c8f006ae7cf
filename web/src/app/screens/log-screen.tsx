import { lazy, type ReactNode, Suspense } from "react";
import { useTranslations } from "use-intl";
import type { Pair } from "../../api/schemas.ts";
import { usePartnerName } from "../../i18n/use-partner-name.ts";
import { paths } from "../../lib/paths.ts";
import { Hint } from "../../ui/layout.tsx";
import { Loading } from "../../ui/notice.tsx";
import { Page } from "../../ui/page.tsx";

const PairLog = lazy(async () => ({
  default: (await import("../../features/log/pair-log.tsx")).PairLog,
}));

export function LogScreen({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations("log");
  const name = usePartnerName(pair);
  return (
    <Page title={t("title", { name })} backTo={paths.pair(pair.id)}>
      <Hint>{t("intro")}</Hint>
      <Suspense fallback={<Loading />}>
        <PairLog pair={pair} />
      </Suspense>
    </Page>
  );
}
