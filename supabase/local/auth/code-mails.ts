import type { CodeKind } from './codes.ts';

interface Wording {
  subject: Record<CodeKind, string>;
  lead: Record<CodeKind, string>;
  warning: string;
}

const en: Wording = {
  subject: { confirm: 'Your Samen confirmation code', recover: 'Your Samen recovery code' },
  lead: {
    confirm: 'Type this code in Samen to confirm your address:',
    recover: 'Type this code in Samen to choose a new password:',
  },
  warning: 'It works for one hour. Do not give it to anyone. If you did not ask for it, you can ignore this mail.',
};

const nl: Wording = {
  subject: { confirm: 'Je bevestigingscode voor Samen', recover: 'Je herstelcode voor Samen' },
  lead: {
    confirm: 'Typ deze code in Samen om je adres te bevestigen:',
    recover: 'Typ deze code in Samen om een nieuw wachtwoord te kiezen:',
  },
  warning: 'De code werkt één uur. Geef hem aan niemand. Heb je er niet om gevraagd, dan kun je deze mail negeren.',
};

const fr: Wording = {
  subject: { confirm: 'Votre code de confirmation Samen', recover: 'Votre code de récupération Samen' },
  lead: {
    confirm: 'Saisissez ce code dans Samen pour confirmer votre adresse :',
    recover: 'Saisissez ce code dans Samen pour choisir un nouveau mot de passe :',
  },
  warning: 'Il est valable une heure. Ne le donnez à personne. Si vous ne l’avez pas demandé, ignorez ce message.',
};

/** A typed code and no link: on iOS a link opens Safari, which is not signed in with the installed app. */
export function codeMail(kind: CodeKind, code: string, locale = 'en'): { subject: string; text: string } {
  const wording = new Map(Object.entries({ en, nl, fr })).get(locale) ?? en;
  return { subject: wording.subject[kind], text: `${wording.lead[kind]}\n\n${code}\n\n${wording.warning}\n` };
}
