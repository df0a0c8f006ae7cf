/**
 * A ref for what replaces the control that was just used. Focus would otherwise fall back to the top of the page,
 * and a screen reader would say nothing. It never takes focus from another control.
 */
export function catchFocus(element: HTMLElement | null): void {
  const { activeElement, body } = document;
  if (activeElement === body || activeElement?.matches('h1')) element?.focus();
}
