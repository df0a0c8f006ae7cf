export const encryption = {
  title: 'Encryption',
  open: 'About your encryption',
  problem: {
    needsKey: 'This device cannot encrypt yet',
    tooManyDevices: 'You use too many devices with {name}',
    newDevice: '{name} has a new device',
    partnerReadable: '{name} now sends without encryption',
    refused: 'A position of {name} could not be verified',
    partnerCannotSeal: '{name} cannot get your position',
    waitingForPartner: 'Waiting for {name} to open Samen',
    waitingForTrust: 'Waiting for {name} to accept this device',
    newOwnDevice: 'Another device is signed in as you',
  },
  help: {
    needsKey: 'It is new, or its data was cleared. Your people will see a new device.',
    tooManyDevices: 'Sign out old ones in the Safety check, then try again.',
    newDevice: 'It gets and shows nothing until you accept. In doubt, ask {name} first.',
    partnerReadable: 'It is hidden: the server could have made it up. In doubt, ask {name}.',
    refused: 'Samen does not show it. If this lasts, compare your safety codes.',
    partnerCannotSeal: 'Their app does not support encryption. Ask them to update it.',
    waitingForPartner: 'Until then, nothing can be encrypted for them.',
    waitingForTrust: 'It takes them one tap. Until then, this device shows and gives them no position.',
    newOwnDevice: 'If it is yours, it may open your meeting points. If not, sign it out in the Safety check.',
  },
  action: {
    needsKey: 'Use this device',
    tooManyDevices: 'Try again',
    newDevice: 'Accept device',
    partnerReadable: 'Show anyway',
    refused: 'Safety code',
    partnerCannotSeal: 'Other options',
    newOwnDevice: 'It is mine',
  },
  unavailable: {
    text: 'Encryption does not work on this page',
    insecure: 'It needs an https:// address. Ask whoever runs this server for one.',
    notLoaded: 'Part of Samen did not load. Check your connection and reload.',
  },
  unsaved: {
    text: 'This browser does not remember this device',
    hint: 'After each reload, your people have to accept it again. Allow site data to end that.',
  },
  offer: {
    text: 'Encrypt your position?',
    hint: 'Then it reaches the server unreadable. Sharing goes on.',
  },
  clocksDiffer:
    'This position may be old, or a clock is wrong. Check that your phone and that of {name} set their time automatically.',
  mine: {
    sealed: 'Your position goes to {name} encrypted.',
    readable: 'Your position goes to {name} without encryption.',
    waiting: 'No position of yours goes to {name} now.',
    unknown: 'No position of yours has gone to {name} yet.',
  },
  theirs: {
    sealed: 'The position of {name} comes encrypted.',
    readable: 'The position of {name} comes without encryption.',
    unknown: 'No position has come from {name} yet.',
  },
  code: 'Safety code with {name}',
  codeExplained:
    'Compare it in person or on a call, and again after a new device. If it is the same, no other device reads along now. It differs while a device waits to be accepted.',
  mode: {
    sealed: 'Positions and meeting points from this device are encrypted for the people you share with.',
    readable: 'Your position is sent without encryption, to everyone. Whoever runs this server can read it.',
  },
  off: {
    why: '{names} cannot open encrypted positions. It is best if they update Samen. Ask them first: a dishonest server could fake this.',
    means:
      'You can also turn encryption off. That is for everyone you share with, and whoever runs this server can then read your position.',
    confirm: 'Turn off for everyone',
  },
  on: {
    tracker: 'A tracker app cannot encrypt. Turning encryption on removes yours.',
    leftOut: '{names} would get no position until they open an up-to-date Samen.',
    confirm: 'Turn on encryption',
  },
  remains:
    'The server still knows who shares with whom, and when they look and send. Whoever runs it could also change this app.',
} as const;
