// The message in index.html. It needs neither React nor the messages, so it outlasts a failure of either.
const message = document.getElementById('plain-failure');

export function hidePlainFailure(): void {
  message?.remove();
}

export function showPlainFailure(): void {
  if (!message) return;
  message.dataset.failed = '';
  document.body.prepend(message);
  message.querySelector('button')?.addEventListener('click', () => location.reload());
  window.addEventListener('online', () => location.reload());
}
