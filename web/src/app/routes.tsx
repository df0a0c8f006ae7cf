import type { ReactNode } from "react";
import { useTranslations } from "use-intl";
import { Route, Switch } from "wouter";
import { useOverview } from "../api/overview.ts";
import type { Pair } from "../api/schemas.ts";
import { paths } from "../lib/paths.ts";
import { Page } from "../ui/page.tsx";
import { HomeScreen } from "./screens/home-screen.tsx";
import { InvitationScreen } from "./screens/invitation-screen.tsx";
import { LogScreen } from "./screens/log-screen.tsx";
import { NewInvitationScreen } from "./screens/new-invitation-screen.tsx";
import { PairScreen } from "./screens/pair-screen.tsx";

function NotFound(): ReactNode {
  const t = useTranslations("common");
  return (
    <Page title={t("notFoundTitle")} backTo={paths.home}>
      <p>{t("notFound")}</p>
    </Page>
  );
}

export function Routes(): ReactNode {
  const { pairs } = useOverview();

  function withPair(
    Screen: (props: { pair: Pair }) => ReactNode,
  ): (params: Partial<Record<string, string>>) => ReactNode {
    return ({ pairId }) => {
      const pair = pairs.find(({ id }) => id === pairId);
      return pair ? <Screen key={pair.id} pair={pair} /> : <NotFound />;
    };
  }

  return (
    <Switch>
      <Route path={paths.home} component={HomeScreen} />
      <Route path={paths.newInvitation} component={NewInvitationScreen} />
      <Route path={paths.invitation} component={InvitationScreen} />
      <Route path={paths.pair(":pairId")}>{withPair(PairScreen)}</Route>
      <Route path={paths.log(":pairId")}>{withPair(LogScreen)}</Route>
      <Route component={NotFound} />
    </Switch>
  );
}
