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
    declined: 'Said no',
    lapsed: 'Did not answer in time',
    unpaired: 'No longer connected',
  },
  pending: { stop: 'Stop not confirmed yet', pause: 'Pause not confirmed yet' },
  pendingExplained:
    'This device sends nothing more to {name}, and keeps trying to tell the server. Keep Samen open until this message goes.',
  answer: {
    declined: '{name} said no. Nothing is shared.',
    lapsed: 'Your yes ran out before {name} answered. Nothing is shared.',
  },
  remove: 'Remove {name}',
  removeExplained:
    'This ends all sharing with {name}, and takes them off your list. Your log stays in the Safety check. To share again you need a new invitation.',
  removeConfirm: 'Remove',
  block: 'Block {name}',
  blockExplained:
    'This removes {name}, and no invitation between you will work. They see only that you ended the connection. You can unblock in the Safety check.',
  blockLimits:
    'A block covers this one account. {name} could make another, and may guess the block from a link that fails.',
  cancelInvitations: '{count, plural, one {Cancel my open invitation} other {Cancel my # open invitations}}',
  blockConfirm: 'Block',
} as const;
