export const device = {
  offline: 'You are offline. This page sends nothing, and what you see may be out of date.',
  offlineTitle: 'You are offline',
  noAnswerTitle: 'No answer from the server',
  unknownState:
    'Samen cannot tell who can see you now. This page sends nothing, but anything you were sharing may still be on.',
  keepsTrying: 'Samen keeps trying, and carries on by itself once it gets through.',
  updateReady: 'A new version is ready.',
  update: 'Update',
  storageBlocked:
    'This browser does not let Samen store anything. Samen works for this visit, but closing or reloading the page signs you out, and does not stop a share. To stay signed in, allow cookies and site data for this site.',
  crashedTitle: 'Something went wrong',
  crashed: 'This page has stopped sending your position. Anything you were sharing may still be on.',
  crashedSignedOut: 'This page could not be shown. Check your connection and reload.',
  clear: 'Clear data and reload',
  clearKeeps:
    'Clearing resets Samen on this device only. It keeps a stored sign-in, and any Stop that has yet to reach the server.',
  reloadWaits: 'This browser could not store your Stop, so reloading waits until the server has confirmed it.',
  storageTitle: 'This browser stores nothing',
} as const;
