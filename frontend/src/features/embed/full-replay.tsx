import { ArrowUpRight, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { isPlainClick } from "../../ui/clicks";
import { useCopy } from "../../ui/content/copy";
import { IconButton } from "../../ui/icon-button";

/** Opens in a new tab. A sandboxed frame, as on WordPress, may not, so it offers the address. */
export function FullReplay({ path }: { path: string }) {
  const [blocked, setBlocked] = useState(false);
  const [outcome, copy] = useCopy();
  const { href } = new URL(path, location.href);

  function open(event: MouseEvent): void {
    if (!isPlainClick(event)) return;
    event.preventDefault();
    const tab = window.open(href);
    if (tab) tab.opener = null;
    setBlocked(tab === null);
  }

  return (
    <>
      <a class="icon-button" href={href} onClick={open}>
        Full replay <ArrowUpRight size={14} />
      </a>
      {blocked && (
        <div class="embed-address" role="alert">
          <p>Links cannot open from this page. Paste this address into a new tab.</p>
          <input
            readOnly
            aria-label="Address of the full replay"
            value={href}
            onFocus={(event) => event.currentTarget.select()}
          />
          <button type="button" class="button" onClick={() => copy(href)}>
            {outcome?.label ?? "Copy"}
          </button>
          <IconButton icon={X} label="Close" onClick={() => setBlocked(false)} />
        </div>
      )}
    </>
  );
}
