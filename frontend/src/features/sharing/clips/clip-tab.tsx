import "./clips.css";
import { Lock } from "lucide-preact";
import { useState } from "preact/hooks";
import type { ClipItem } from "../../../api/schema";
import { pageUrl } from "../../../api/urls";
import { useLoadable } from "../../../ui/async";
import { Pending } from "../../../ui/content/controls";
import { access } from "../access";
import { Card } from "../fields";
import type { TakeProps } from "../take-fields";
import { listClips, takeOf } from "./api";
import { ClipEditor } from "./clip-editor";
import { ClipList } from "./clip-list";
import { SavedClip } from "./saved-clip";

interface Props extends TakeProps {
  /** Whether this browser can draw this hour's island. */
  drawable: boolean;
  /** Goes on to make a video of `take`. */
  onVideo(): void;
}

export function ClipTab(props: Props) {
  const { may_clip, signed_in, visibility } = access.value;
  if (may_clip) return <Clips {...props} />;
  const signIn = pageUrl("login", null, { next: location.pathname + location.search });
  return (
    <div class="share-sheet">
      <Card
        icon={Lock}
        title={
          visibility === "public"
            ? "Sign in to make a clip"
            : "Only the run's owner and administrators can make clips of it"
        }
        text="Pictures, videos and downloads are open to everyone who can see the run."
      >
        {!signed_in && (
          <a class="button" href={signIn}>
            Sign in
          </a>
        )}
      </Card>
    </div>
  );
}

function Clips({ viewer, take, drawable, onVideo }: Props) {
  const [open, setOpen] = useState<{ clip: ClipItem; editing: boolean }>();
  const [changes, setChanges] = useState(0);
  const [draft, setDraft] = useState(take.value);
  const clips = useLoadable(() => listClips(viewer.manifest), [changes]);

  /** A saved clip borrows the take, and the new clip's comes back afterwards. */
  function show(clip: ClipItem, editing: boolean): void {
    if (!open) setDraft(take.value);
    take.value = takeOf(clip);
    setOpen({ clip, editing });
  }

  function startAnother(): void {
    take.value = draft;
    setOpen(undefined);
  }

  return (
    <>
      {open && !open.editing ? (
        <SavedClip
          key={open.clip.id}
          clip={open.clip}
          manifest={viewer.manifest}
          onNew={startAnother}
          onVideo={drawable ? onVideo : undefined}
        />
      ) : (
        <ClipEditor
          key={open?.clip.id}
          {...{ viewer, take, drawable }}
          saved={open?.clip}
          onCancel={() => open && show(open.clip, false)}
          onSaved={(clip) => {
            show(clip, false);
            setChanges(changes + 1);
          }}
        />
      )}
      {clips.error && <Pending on={clips} />}
      <ClipList
        clips={clips.value ?? []}
        current={open?.clip.id}
        onOpen={show}
        onDeleted={({ id }) => {
          if (id === open?.clip.id) startAnother();
          setChanges(changes + 1);
        }}
      />
    </>
  );
}
