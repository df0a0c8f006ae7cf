export const exposure = {
  title: 'Who can see you now',
  nobody: 'Nobody can see you',
  seesYou: '{name} can see you',
  seesYourArea: '{name} can see your area',
  doesNotSeeYou: '{name} cannot see you',
  looking: '{name} is looking now',
  paused: 'Paused',
  timeLeft: '{duration} left',
  stop: 'Stop',
  stopWith: 'Stop sharing with {name}',
  stopping: 'Stopping…',
  stoppingUnconfirmed: 'Until the server confirms, {name} may still see your last position.',
} as const;
