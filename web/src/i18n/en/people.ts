export const people = {
  emptyTitle: 'Nobody here yet',
  empty: 'Samen has no search. The only way to connect is an invitation, from you or to you.',
  state: {
    both: 'You see each other',
    mine: 'Sees you; you do not see them',
    theirs: 'You see them; they do not see you',
    pausedByMe: 'Paused by you',
    pausedByPartner: 'Paused by them',
    asked: 'Waiting for your answer',
    waiting: 'Waiting for their answer',
    idle: 'Not sharing',
    unpaired: 'No longer connected',
  },
  pending: { stop: 'Stop not confirmed yet', pause: 'Pause not confirmed yet' },
  pendingExplained:
    'This device sends nothing more to {name}, and keeps trying to tell the server. Keep Samen open until this message goes.',
  remove: 'Remove {name}',
  removeExplained:
    'This ends all sharing with {name}. You both keep the log. To share again you need a new invitation.',
  removeConfirm: 'Remove',
} as const;
