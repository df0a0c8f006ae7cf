export const tracker = {
  title: 'Share with Samen closed',
  endsSoon:
    'Your tracker app’s key runs out on {at}. Unless you renew it on that phone, only an open page sends after that.',
  alarm:
    'Your tracker app sent an SOS on {at}. Samen passes it on to nobody. If you need help, call the emergency number or someone you trust.',
  dropped: 'Samen could not use what your tracker app sent last.',
  meaning: {
    title: 'What this means',
    closed:
      'A tracker app on your phone sends your position from your pocket. Sharing then continues with Samen closed and the screen locked.',
    noYes:
      'It is not a yes. People see you only during a share that you agreed to, and Pause and Stop work as before. Samen does not tell them that you use it.',
    keepsSending:
      'The app keeps sending to this server until you switch it off there too. Samen drops what is not shared, but whoever runs the server could read it.',
    ends: 'Its key lasts 30 days. Removing it, Stop everything, signing out on that phone and a new password each end it sooner.',
  },
  link: {
    title: 'Link OwnTracks or Traccar Client',
    intro: 'Do this on your own phone, the one that you carry. Both apps are made by others.',
    submit: 'Link a tracker app',
  },
  replace: {
    title: 'Set up again',
    intro: 'Samen cannot show a key twice. A new one belongs to this device, and the old one stops working.',
    submit: 'Make a new key',
  },
  setUp: {
    title: 'Set up the app',
    once: 'Your key shows only until you leave this screen. Give it to nobody: whoever has it can send a position as you.',
    which: 'Which app?',
    install: 'Install {app} from your phone’s app store.',
  },
  owntracks: {
    allowLink:
      'In its settings, under Remote Control, switch on “Allow external configuration”. Older versions have no such switch. You can switch it off again afterwards.',
    link: 'Open the setup link. It replaces the connection that OwnTracks has now.',
    open: 'Open in OwnTracks',
    byHand:
      'If the app ignores the link, open its connection settings, set Mode to HTTP and fill in these. On an iPhone, also switch on Authentication.',
    start:
      'Allow location at all times, send a position from the app’s map, and come back here. Move mode sends more often and uses more battery.',
  },
  traccar: {
    link: 'Open the setup link. It replaces the server that Traccar Client has now.',
    open: 'Open in Traccar Client',
    byHand:
      'If the app ignores the link, fill in these in its settings. Change the server first: the one it comes with is a public demo, which would get your position and key.',
    start: 'Switch on Continuous tracking, allow location at all times, tap Send location, and come back here.',
    noSos: 'Its “Send SOS” button alerts nobody through Samen.',
    remoteStart: 'A link or a push message can switch this app on again. Only removing its key here is final.',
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
    elsewhere:
      'It was linked on another device, and only that one can renew it. If that was not you, remove it and change your password.',
    renew: 'Renew key',
    renewed: 'Renewed. Nothing needs to change in the app.',
    remove: 'Remove tracker',
    removed: 'Removed. The app keeps sending to this server until you switch it off there too. Samen drops all of it.',
  },
} as const;
