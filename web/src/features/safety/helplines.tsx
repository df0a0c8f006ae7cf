import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Hint } from '../../ui/layout.tsx';
import { Section } from '../../ui/section.tsx';
import styles from './safety.module.css';

const HELPLINES = [
  { region: 'netherlands', name: 'Veilig Thuis', phone: '0800-2000', site: 'veiligthuis.nl' },
  { region: 'belgiumDutch', name: 'Hulplijn 1712', phone: '1712', site: 'www.1712.be' },
  {
    region: 'belgiumFrench',
    name: 'Écoute violences conjugales',
    phone: '0800 30 030',
    site: 'www.ecouteviolencesconjugales.be',
  },
  { region: 'france', name: 'Violences Femmes Info', phone: '3919', site: 'arretonslesviolences.gouv.fr' },
  {
    region: 'unitedKingdom',
    name: 'National Domestic Abuse Helpline',
    phone: '0808 2000 247',
    site: 'www.nationaldahelpline.org.uk',
  },
  {
    region: 'unitedStates',
    name: 'National Domestic Violence Hotline',
    phone: '1-800-799-7233',
    site: 'www.thehotline.org',
  },
  { region: 'elsewhere', name: 'Lila.help', phone: null, site: 'lila.help' },
] as const;

export function Helplines(): ReactNode {
  const t = useTranslations('help.support');
  return (
    <Section title={t('title')}>
      <p>{t('intro')}</p>
      <p>{t('traces')}</p>
      <ul className={styles.list}>
        {HELPLINES.map(({ region, name, phone, site }) => (
          <li key={region}>
            <div>
              <Hint>{t(`regions.${region}`)}</Hint>
              <strong>{name}</strong>
              <p className={styles.contacts}>
                {phone && <a href={`tel:${phone.replaceAll(/\D/g, '')}`}>{phone}</a>}
                <a href={`https://${site}`} target="_blank" rel="noreferrer">
                  {site.replace('www.', '')}
                </a>
              </p>
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}
