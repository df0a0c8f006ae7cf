export const sending = {
  checklist: 'Connecting',
  done: 'Done:',
  notYet: 'Not yet:',
  youAgreed: 'You agreed',
  theyAgreed: '{name} agreed',
  allowed: 'Location allowed',
  sent: 'First position sent',
  received: 'Position of {name} received',
  problem: {
    denied: 'Location is blocked for Samen',
    unavailable: 'This device cannot find its position',
    insecure: 'Location needs a secure address',
    notSender: 'This device is not sending your position',
  },
  help: {
    denied: 'Nothing is sent. Allow location for this site, beside the address bar or in your phone’s settings.',
    unavailable: 'Switch on location in the device’s settings, or move near a window. Samen keeps trying.',
    insecure: 'Browsers give a position only to https:// addresses. Ask whoever runs this server for one.',
    notSender: 'Only the sign-in on which you said yes sends it.',
  },
} as const;
