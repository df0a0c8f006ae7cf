export const tracker = {
  title: 'Share with Samen closed',
  endsSoon:
    'Your tracker app’s key runs out on {at}. Unless you renew it on that phone, only an open page sends after that.',
  sosUnheard: 'Your SOS of {at} reached nobody. If you need help, call the emergency number or someone you trust.',
  sosUnnotified:
    'Your SOS of {at} notified nobody: it shows only when they open Samen. If you need help, call the emergency number.',
  dropped: 'Samen could not use what your tracker app sent last.',
  meaning: {
    closed: 'A tracker app sends your position, even from your pocket.',
    noYes: 'People see you only while you share. Pause and Stop still work.',
    keepsSending:
      'Until you switch it off, it always sends. Your encryption ends: this server’s operator could read your position.',
    lasts: 'Its key lasts 30 days.',
    lasting: 'Its key lasts until {day}, longer if you keep sharing.',
    details: 'Details',
    apps: 'Do this only on your own phone. The app is OwnTracks or Traccar Client, both made by others.',
    unencrypted:
      'A tracker app cannot encrypt, so your position goes to everyone without encryption, also from this page. Your people can see that. Remove the tracker to turn it on again.',
    untold: 'Linking is not a yes to anybody, and Samen does not tell your people about it.',
    dropped: 'The app keeps sending after a Pause or Stop. Samen drops what is not shared.',
    prolonged: 'While you share with no end date, the key does not run out first: each “Keep sharing” prolongs it.',
    ends: 'Remove tracker, Stop everything, signing out on this phone and a new password each end the key at once.',
  },
  offer: 'Share with Samen closed too?',
  link: 'Link a tracker app',
  replace: {
    title: 'Set up again',
    intro: 'Samen cannot show a key twice. A new one belongs to this device, and the old one stops working.',
    submit: 'Make a new key',
  },
  address: {
    title: 'This server is not ready for it',
    loopback: 'Samen’s address works only on the computer that runs it, so a phone cannot reach it.',
    plainHttp:
      'Samen’s address is not encrypted. OwnTracks on an iPhone refuses that, and others could read your position on its way.',
    ownCertificate: 'Samen made its own certificate here, and tracker apps refuse it.',
    remedy:
      'Ask whoever runs it for an HTTPS address with a trusted certificate. Until then, keep Samen open to share.',
    operator:
      'If that is you: follow <code>docs/https.md</code>, and start Samen with <code>--domain</code> or <code>--public-url</code>.',
    private: 'This server’s address works only on its own network, and only if this phone trusts its certificate.',
  },
  desktop: {
    title: 'Do this on your phone',
    why: 'A tracker app on the phone that you carry sends your position from your pocket.',
    qrCode: 'QR code of this screen’s address',
    open: 'Scan the code, or open <url></url>',
    signIn: 'Sign in there, and follow the steps.',
  },
  homeScreen: {
    title: 'Home Screen first',
    why: 'Otherwise Safari signs you out.',
    add: 'Tap <icon></icon> <b>Share</b>, then <b>Add to Home Screen</b>.',
    open: 'Sign in there, and continue.',
  },
  setUp: {
    title: 'Your app',
    which: 'App',
    install: 'Install it.',
    link: 'Replace its server with Samen.',
    open: 'Open in {app}',
    allowLocation: 'Allow location: <b>{phone, select, iphone {Always} other {All the time}}</b>.',
    waiting: 'Waiting for a position…',
    help: 'Not working?',
    once: 'Your key shows only until you leave this screen. Give it to nobody: whoever has it can send a position as you.',
    done: 'Done',
  },
  owntracks: {
    allowLink:
      'In {phone, select, iphone {Settings} other {Preferences}} › Remote Control, enable <b>Allow external configuration</b>.',
    start: 'Send a position from its map.',
    byHand:
      'If the app ignores the link, open its connection settings, set Mode to HTTP{phone, select, iphone {, switch on Authentication} other {}} and fill in these. Clear any encryption key.',
    more: 'Older versions have no “Allow external configuration”, and you can switch it off again afterwards. Move mode sends more often and uses more battery.',
  },
  traccar: {
    start: 'Enable <b>Continuous tracking</b>.',
    caveats:
      'Its SOS sends “Call me” to everyone who can see you. It can be restarted remotely: only removing its key is final.',
    byHand:
      'Tap Send location in the app. If it ignored the link, fill in these in its settings. Change the server first: the one it comes with is a public demo, which would get your position and key.',
  },
  copy: {
    action: 'Copy',
    named: 'Copy {label}',
    done: 'Copied',
    failed: 'Could not copy. Select the text and copy it yourself.',
  },
  outcome: {
    stored: 'Its latest position arrived and was accepted.',
    not_shared: 'Its latest position arrived, and was dropped because it was not shared with anybody.',
    clock_ahead: 'Its latest position was dropped: it is dated in the future.',
    too_old: 'Its latest position was dropped as too old.',
    no_position: 'Its latest message held no position that Samen can use.',
  },
  remedy: {
    clock_ahead:
      'Set the phone’s date and time to automatic. If they are right, tell whoever runs this server to check its clock.',
    too_old:
      'That is normal just after a yes, or while the app catches up. If it lasts, the phone’s clock may be behind: set its date and time to automatic.',
    no_position: 'If this lasts, allow the app precise location at all times, and send a position from it.',
  },
  status: {
    title: 'Your tracker app',
    neverUsed: 'No position received yet.',
    lastUsed: 'Key last used {at}.',
    counts: 'It counts: while a share is on, it continues with Samen closed.',
    idle: 'Your position is not shared now, so Samen drops what it sends. It counts once you say yes on the phone that linked it.',
    outranked: 'It does not count yet: the phone that linked it is not the one that sends your position.',
    expires: 'The key works until {at}.',
    expiresLasting: 'The key works until {at}. Each “Keep sharing” prolongs it.',
    elsewhere:
      'It was linked on another device, and only that one can renew it. If that was not you, remove it and change your password.',
    renew: 'Renew key',
    renewed: 'Renewed. Nothing needs to change in the app.',
    remove: 'Remove tracker',
    removed: 'Removed. The app keeps sending to this server until you switch it off there too. Samen drops all of it.',
  },
} as const;
