import { Share } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Viewer } from "../replay/viewer";

/** The dialog's code loads when it is first wanted. */
export function ShareButton({ viewer }: { viewer: Viewer }) {
  const [loaded, setLoaded] = useState<typeof import("./share-dialog")>();
  const [open, setOpen] = useState(false);

  function show(): void {
    setOpen(true);
    import("./share-dialog").then(setLoaded, () => {
      prompt("Sharing did not load. Reload the page, or copy this link.", location.href);
    });
  }

  return (
    <>
      <button type="button" class="button share-button" aria-haspopup="dialog" onClick={show}>
        <Share size={14} />
        <span>Share</span>
      </button>
      {open && loaded && <loaded.ShareDialog viewer={viewer} onClose={() => setOpen(false)} />}
    </>
  );
}
