/** The button that tags a list of search hits or query rows. Its dialog loads when it is pressed. */

import { Tag } from "lucide-preact";
import { useState } from "preact/hooks";
import { useLoadable } from "../../ui/async";
import { ErrorNotice } from "../../ui/error-notice";
import type { Taggable } from "./places";

interface Props {
  count: number;
  load(): Promise<Taggable[]>;
}

export function TagThese({ count, load }: Props) {
  const [open, setOpen] = useState(false);
  const loading = useLoadable(
    open ? () => Promise.all([import("./tag-dialog"), load()]) : undefined,
    [open],
  );
  const [code, items] = loading.value ?? [];
  return count === 0 ? null : (
    <>
      <button
        type="button"
        class="button"
        aria-haspopup="dialog"
        aria-busy={loading.busy}
        onClick={() => (loading.error ? loading.retry() : setOpen(true))}
      >
        <Tag size={14} /> Tag these
      </button>
      <ErrorNotice>{loading.error}</ErrorNotice>
      {code && items && <code.TagDialog items={items} onClose={() => setOpen(false)} />}
    </>
  );
}
