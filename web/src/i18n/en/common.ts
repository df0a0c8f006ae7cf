export const common = {
  appName: "Samen",
  loading: "Loading…",
  back: "Back",
  cancel: "Cancel",
  tryAgain: "Try again",
  home: "Your people",
  deletedPerson: "A deleted account",
  notFoundTitle: "Nothing here",
  notFound: "This page does not exist, or it belongs to another account.",
  startFailed: "Samen could not start. Check your connection and reload this page.",
  crashed:
    "Something went wrong, and this page has stopped sending your position. Anything you share is still on.",
  reload: "Reload",
  outOfDate: "Samen cannot reach its server. What you see may be out of date.",
} as const;
