import type { Messages } from '../messages.ts';

export const invitations: Messages['invitations'] = {
  title: 'Invitation',
  invite: 'Inviter quelqu’un',
  inviteIntro:
    'Vous recevez un lien à donner à une seule personne. Quand elle a dit oui, vous voyez qui c’est et vous décidez.',
  create: 'Créer l’invitation',
  readyTitle: 'Donnez ceci à une seule personne',
  readyIntro: 'Le lien ne sert qu’une fois (fin : {end}). Envoyez-le maintenant : Samen ne pourra plus l’afficher.',
  link: 'Lien d’invitation',
  send: 'Envoyer le lien',
  message: 'Une invitation au partage de position. Rien n’est partagé tant que vous et moi n’avons pas dit oui.',
  copy: 'Copier le lien',
  copied: 'Copié',
  copyFailed: 'La copie a échoué. Sélectionnez le lien et copiez-le vous-même.',
  qrCode: 'Code QR du lien d’invitation',
  code: 'Ou faites-lui saisir ce code',
  cancel: 'Annuler l’invitation',
  open: 'Invitations en cours',
  openUntil: 'Pas encore utilisée. Fin : {end}.',
  haveOne: 'J’ai une invitation',
  paste: 'Lien ou code d’invitation',
  pasteHint: 'Vous pouvez coller tout le message.',
  pasteMissing: 'Collez le lien ou le code que vous avez reçu.',
  openInvitation: 'Ouvrir l’invitation',
  unusable:
    'Cette invitation ne fonctionne pas. Elle est peut-être mal saisie, déjà utilisée, annulée ou vieille de plus d’un jour. Demandez-en une nouvelle.',
};
