/** Brings the preview up to date without touching what has not changed, such as an open player. */

/** What each node was as the server sent it. Scripts have changed some since, and added others. */
const sent = new WeakMap<Node, { whole: string; shell: string }>();

export function patch(shown: Element, fresh: ParentNode): void {
  const lines = partsWithLines(fresh).map((part) => part.dataset.line);
  patchChildren(shown, fresh);
  for (const [index, part] of partsWithLines(shown).entries()) part.dataset.line = lines[index];
}

/** The paragraphs, blocks and other parts that say which line of the Markdown they start on. */
export function partsWithLines(root: ParentNode): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>("[data-line]")];
}

function patchChildren(shown: Element, fresh: ParentNode): void {
  const unused = [...shown.childNodes].filter((node) => sent.has(node));
  const take = (part: "whole" | "shell", wanted: string) => {
    const index = unused.findIndex((node) => sent.get(node)?.[part] === wanted);
    return index < 0 ? undefined : unused.splice(index, 1)[0];
  };
  const nodes = [...fresh.childNodes];
  const unchanged = nodes.map((node) => take("whole", describe(node).whole));
  const wanted = nodes.map((node, index) => {
    if (unchanged[index]) return unchanged[index];
    const described = describe(node);
    const kept = described.shell ? take("shell", described.shell) : undefined;
    if (!kept) return remember(node);
    sent.set(kept, described);
    patchChildren(kept as Element, node as Element);
    return kept;
  });

  for (const node of unused) node.remove();
  // Moving a node would reset it, so new ones go in around those that stay.
  let next: ChildNode | null = shown.firstChild;
  for (const node of wanted) {
    while (next && !sent.has(next)) next = next.nextSibling;
    if (node === next) next = next.nextSibling;
    else shown.insertBefore(node, next);
  }
}

function remember(node: ChildNode): ChildNode {
  const described = describe(node);
  sent.set(node, described);
  if (described.shell) node.childNodes.forEach(remember);
  return node;
}

/** Only a block, or what holds one, has a shell: its own tag, which can stay around new content. */
function describe(node: Node): { whole: string; shell: string } {
  if (!(node instanceof Element)) return { whole: `text ${node.textContent}`, shell: "" };
  const holdsBlock = node.matches(".post-block, :has(.post-block)");
  return {
    whole: withoutLines(node.outerHTML),
    shell: holdsBlock ? withoutLines((node.cloneNode() as Element).outerHTML) : "",
  };
}

/** A part that has only moved to another line has not changed. */
function withoutLines(html: string): string {
  return html.replace(/ data-line="\d+"/g, "");
}
