/**
 * Makes an element's contents equal a newer copy's, and keeps every node that both have. So focus,
 * selections, scrolling and ticked boxes stay as they are.
 */
export function updateChildren(old: Node, fresh: Node): void {
  let next = old.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    const kept = findLike(wanted, next);
    if (!kept) {
      old.insertBefore(wanted, next);
      continue;
    }
    removeFrom(next, kept);
    update(kept, wanted);
    next = kept.nextSibling;
  }
  removeFrom(next, null);
}

function update(old: Node, fresh: Node): void {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // The reader decides what is unfolded.
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  // An element that the server names and leaves empty is a script's to fill.
  if (fresh.hasChildNodes() || !fresh.id) updateChildren(old, fresh);
}

/** The first node from `start` on that stands for `wanted`. Text is never looked for further on. */
function findLike(wanted: Node, start: ChildNode | null): ChildNode | null {
  for (let node = start; node; node = node.nextSibling) {
    if (identityOf(node) === identityOf(wanted)) return node;
    if (!(wanted instanceof Element)) break;
  }
  return null;
}

function identityOf(node: Node): string {
  return node instanceof Element ? `${node.tagName}#${node.id}.${node.className}` : node.nodeName;
}

function removeFrom(start: ChildNode | null, end: ChildNode | null): void {
  for (let node = start; node && node !== end; ) {
    const gone = node;
    node = node.nextSibling;
    gone.remove();
  }
}
