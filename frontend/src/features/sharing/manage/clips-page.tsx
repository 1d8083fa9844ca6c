import { Clapperboard, Pencil, Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { GalleryItem, OwnClipItem } from "../../../api/schema";
import { onThisOrigin, pageUrl } from "../../../api/urls";
import { useLoadable } from "../../../ui/async";
import { LoadingOrError } from "../../../ui/content/controls";
import { FormDialog } from "../../../ui/form-dialog";
import { formatCount } from "../../../ui/format";
import { IconButton } from "../../../ui/icon-button";
import { changeClip, deleteClip, deleteGallery, listGalleries, listOwnClips } from "../clips/api";
import { drawIfMissing } from "../clips/missing-posters";
import { ClipFields, clipChanges } from "./clip-fields";
import { Thumbnail, whereFrom } from "./parts";

interface Owned {
  clips: OwnClipItem[];
  galleries: GalleryItem[];
  /** Other people's clips of the user's runs. */
  others: OwnClipItem[];
}

type Task = { edit: OwnClipItem } | { remove: OwnClipItem | GalleryItem } | null;

async function loadOwned(): Promise<Owned> {
  const [clips, others, galleries] = await Promise.all([
    listOwnClips(),
    listOwnClips({ others: true }),
    listGalleries(),
  ]);
  return { clips, others, galleries };
}

export function ClipsPage() {
  const owned = useLoadable(loadOwned, []);
  return (
    <div class="manage">
      {owned.value ? <Collection initial={owned.value} /> : <LoadingOrError on={owned} />}
    </div>
  );
}

function Collection({ initial }: { initial: Owned }) {
  const [{ clips, galleries, others }, setOwned] = useState(initial);
  const [task, startTask] = useState<Task>(() => {
    // A clip's own page links here to edit it.
    const edit = clips.find(({ id }) => location.hash === `#${id}`);
    return edit ? { edit } : null;
  });

  useEffect(() => clips.forEach(drawIfMissing), [clips]);

  async function refresh(): Promise<void> {
    setOwned(await loadOwned());
    startTask(null);
  }

  return (
    <>
      {clips.length === 0 && (
        <div class="empty">
          <Clapperboard />
          <strong>No clips yet</strong>
          <p>Open a replay, drag a range under its timeline, and choose Share.</p>
        </div>
      )}
      <ClipCards clips={clips} startTask={startTask} />
      {galleries.length > 0 && <h2>Galleries</h2>}
      <ul class="manage-cards">
        {galleries.map((gallery) => (
          <GalleryCard key={gallery.id} gallery={gallery} startTask={startTask} />
        ))}
      </ul>
      {others.length > 0 && <h2>Other people’s clips of your runs</h2>}
      <ClipCards clips={others} startTask={startTask} theirs />
      {task && <TaskDialog task={task} onDone={refresh} onCancel={() => startTask(null)} />}
    </>
  );
}

type StartTask = (task: Task) => void;

interface ClipCardsProps {
  clips: OwnClipItem[];
  startTask: StartTask;
  /** Other people's clips can be deleted, but not edited. */
  theirs?: boolean;
}

function ClipCards({ clips, startTask, theirs }: ClipCardsProps) {
  return (
    <ul class="manage-cards">
      {clips.map((clip) => (
        <li key={clip.id} class="box">
          <a href={clip.open ? clip.url : undefined}>
            <Thumbnail clip={clip} />
            <b>{clip.title}</b>
          </a>
          <p>
            {clip.run} · {whereFrom(clip)}
          </p>
          <footer>
            {!clip.open && <span class="chip">Closed while its run is not public</span>}
            {clip.open && clip.transcript && <span class="chip">Transcript</span>}
            {clip.open && clip.workspace && <span class="chip">Workspace</span>}
            {clip.open && clip.notes && <span class="chip">Notes</span>}
            <span class="manage-gap" />
            {clip.open && !theirs && (
              <IconButton
                icon={Pencil}
                label={`Edit ${clip.title}`}
                onClick={() => startTask({ edit: clip })}
              />
            )}
            <DeleteButton remove={clip} startTask={startTask} />
          </footer>
        </li>
      ))}
    </ul>
  );
}

function GalleryCard({ gallery, startTask }: { gallery: GalleryItem; startTask: StartTask }) {
  const label = `Edit ${gallery.title}`;
  return (
    <li class="box">
      <a href={gallery.url}>
        <span class="thumbnail mosaic">
          {gallery.clips.slice(0, 4).map(({ id, poster_url }) => (
            <img key={id} src={onThisOrigin(poster_url)} alt="" loading="lazy" />
          ))}
        </span>
        <b>{gallery.title}</b>
      </a>
      <footer>
        <p class="manage-gap">{formatCount(gallery.clips.length, "clip")}</p>
        <a
          class="icon-button"
          href={pageUrl("edit_gallery", { gallery: gallery.id })}
          aria-label={label}
          title={label}
        >
          <Pencil size={16} />
        </a>
        <DeleteButton remove={gallery} startTask={startTask} />
      </footer>
    </li>
  );
}

function DeleteButton({
  remove,
  startTask,
}: {
  remove: OwnClipItem | GalleryItem;
  startTask: StartTask;
}) {
  return (
    <IconButton
      icon={Trash2}
      label={`Delete ${remove.title}`}
      onClick={() => startTask({ remove })}
    />
  );
}

interface TaskProps {
  task: NonNullable<Task>;
  onDone(): Promise<unknown>;
  onCancel(): void;
}

function TaskDialog({ task, onDone, onCancel }: TaskProps) {
  if ("edit" in task) {
    const save = async (fields: FormData) =>
      changeClip(task.edit.id, clipChanges(fields)).then(onDone);
    return (
      <FormDialog title="Edit clip" action="Save" onConfirm={save} onClose={onCancel}>
        <ClipFields clip={task.edit} />
      </FormDialog>
    );
  }
  const { id, title } = task.remove;
  const isGallery = "clips" in task.remove;
  const remove = () => (isGallery ? deleteGallery(id) : deleteClip({ id })).then(onDone);
  return (
    <FormDialog
      title={`Delete “${title}”?`}
      action="Delete"
      danger
      onConfirm={remove}
      onClose={onCancel}
    >
      <p>
        Its link and its embeds will stop working.{" "}
        {isGallery ? "Its clips stay." : "The run stays."}
      </p>
    </FormDialog>
  );
}
