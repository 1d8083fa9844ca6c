/** The box that the keys scroll up and down while this element has the focus, if there is one. */
export function scrollerOf(element: Element | null): Element | null {
  if (!element) return null;
  const scrolls = /auto|scroll/.test(getComputedStyle(element).overflowY);
  const overflows = element.scrollHeight > element.clientHeight;
  return scrolls && overflows ? element : scrollerOf(element.parentElement);
}
