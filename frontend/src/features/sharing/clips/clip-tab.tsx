import "./clips.css";
import { Lock } from "lucide-preact";
import { useState } from "preact/hooks";
import type { ClipItem } from "../../../api/schema";
import { pageUrl } from "../../../api/urls";
import { useLoadable } from "../../../ui/async";
import { LoadingOrError } from "../../../ui/content/controls";
import { access } from "../access";
import type { ClipRangeProps } from "../clip-range-fields";
import { InfoCard } from "../fields";
import { clipRangeOf, listClips } from "./api";
import { ClipEditor } from "./clip-editor";
import { ClipList } from "./clip-list";
import { SavedClip } from "./saved-clip";

interface Props extends ClipRangeProps {
  /** Whether this browser can draw this hour's island. */
  drawable: boolean;
  /** Opens the Video tab with the same range. */
  onVideo(): void;
}

export function ClipTab(props: Props) {
  const { may_clip, signed_in, visibility } = access.value;
  if (may_clip) return <Clips {...props} />;
  const signIn = pageUrl("login", null, { next: location.pathname + location.search });
  return (
    <div class="share-column">
      <InfoCard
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
      </InfoCard>
    </div>
  );
}

function Clips({ viewer, clipRange, drawable, onVideo }: Props) {
  const [open, setOpen] = useState<{ clip: ClipItem; editing: boolean }>();
  const [changes, setChanges] = useState(0);
  const [draft, setDraft] = useState(clipRange.value);
  const clips = useLoadable(() => listClips(viewer.manifest), [changes]);

  /** Opening a saved clip replaces the range. The draft's range is restored afterwards. */
  function show(clip: ClipItem, editing: boolean): void {
    if (!open) setDraft(clipRange.value);
    clipRange.value = clipRangeOf(clip);
    setOpen({ clip, editing });
  }

  function startAnother(): void {
    clipRange.value = draft;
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
          {...{ viewer, clipRange, drawable }}
          saved={open?.clip}
          onCancel={() => open && show(open.clip, false)}
          onSaved={(clip) => {
            show(clip, false);
            setChanges(changes + 1);
          }}
        />
      )}
      {clips.error && <LoadingOrError on={clips} />}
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
