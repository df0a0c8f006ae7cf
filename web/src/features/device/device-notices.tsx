import { WifiOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useSnapshot } from '../../bindings/use-device.ts';
import { PromptCard } from '../../ui/prompt.tsx';
import styles from './device-notices.module.css';
import { useDevicePrompts } from './device-prompts.ts';

/** What is the matter with this device, while signed out. Signed in, the status bar and the prompts tell it. */
export function DeviceNotices({ explainsStorage }: { explainsStorage: boolean }): ReactNode {
  const t = useTranslations('device');
  const isOffline = useSnapshot((snapshot) => snapshot.isOffline);
  const [putOff, setPutOff] = useState<string[]>([]);
  const prompt = useDevicePrompts().find(({ key }) => !putOff.includes(key) && (explainsStorage || key !== 'storage'));

  return (
    <div aria-live="polite">
      {isOffline && (
        <p className={styles.offline}>
          <WifiOff />
          {t('offline')}
        </p>
      )}
      {prompt && (
        <div className={styles.prompt}>
          <PromptCard prompt={prompt} onDismiss={() => setPutOff([...putOff, prompt.key])} />
        </div>
      )}
    </div>
  );
}
