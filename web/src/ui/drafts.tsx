import { createContext, type Dispatch, type ReactNode, type SetStateAction, use, useEffect, useState } from 'react';
import { useLocation } from 'wouter';
import { paths } from '../lib/paths.ts';

const DraftsContext = createContext<Map<string, unknown> | null>(null);

interface Props {
  /** Forget everything on moving to any screen but Help, so that no password waits there for the next person. */
  perScreen?: boolean;
  children: ReactNode;
}

/** Keeps what was typed while its form is out of sight. In memory only, since that includes passwords. */
export function Drafts({ perScreen, children }: Props): ReactNode {
  const [path] = useLocation();
  const [kept, setKept] = useState({ path, drafts: new Map<string, unknown>() });
  if (perScreen && path !== kept.path && path !== paths.help) setKept({ path, drafts: new Map() });
  return <DraftsContext value={kept.drafts}>{children}</DraftsContext>;
}

/** `useState` whose value comes back when a component with the same key is next shown. */
export function useDraft<Value>(key: string, initial: () => Value): [Value, Dispatch<SetStateAction<Value>>] {
  const drafts = use(DraftsContext);
  const [value, setValue] = useState(() => (drafts?.has(key) ? (drafts.get(key) as Value) : initial()));
  useEffect(() => void drafts?.set(key, value), [drafts, key, value]);
  return [value, setValue];
}
