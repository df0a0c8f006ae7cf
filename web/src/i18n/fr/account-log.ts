import type { Messages } from '../messages.ts';

export const accountLog: Messages['accountLog'] = {
  label: 'Journal du compte',
  kinds: {
    signed_in: 'Un appareil s’est connecté.',
    sign_in_ended: 'Un appareil a été déconnecté depuis un autre.',
    sender_changed: 'Un autre appareil a repris l’envoi.',
    stopped_everything: '« Tout arrêter » a été utilisé.',
    exported: 'Vos données ont été téléchargées.',
  },
};
