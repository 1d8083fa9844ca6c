import "./gallery-editor.css";
import { type Signal, useSignal } from "@preact/signals";
import { ArrowDown, ArrowUp, Plus, X } from "lucide-preact";
import { useRef } from "preact/hooks";
import { MAX_PARAGRAPH_LENGTH, MAX_TITLE_LENGTH } from "../../../api/constants";
import type { GalleryItem, TileItem } from "../../../api/schema";
import { pageUrl } from "../../../api/urls";
import { useAction, useLoadable } from "../../../ui/async";
import { LoadingOrError } from "../../../ui/content/controls";
import { IconButton } from "../../../ui/icon-button";
import { listOwnClips, saveGallery } from "../clips/api";
import { Thumbnail, whereFrom } from "./parts";

export function GalleryEditor({ saved }: { saved: GalleryItem | null }) {
  const form = useRef<HTMLFormElement>(null);
  const { busy, error, onSubmit } = useAction();
  const tiles = useSignal(saved?.clips ?? []);

  async function save(): Promise<void> {
    const fields = new FormData(form.current as HTMLFormElement);
    // Only what was edited here is sent, since the gallery may have been edited elsewhere too.
    const edited = (name: "title" | "description") =>
      fields.get(name) === saved?.[name] ? undefined : `${fields.get(name)}`;
    const changes = {
      title: edited("title"),
      description: edited("description"),
      base: saved?.clips.map(({ id, caption }) => ({ id, caption })),
      clips: tiles.value.map(({ id }) => ({ id, caption: `${fields.get(id)}` })),
    };
    const { url } = await saveGallery(changes, saved?.id);
    location.assign(url);
  }

  return (
    <div class="manage">
      <div class="gallery-editor">
        <form ref={form} class="box manage-form" onSubmit={onSubmit(save)}>
          <label>
            Title
            <input name="title" defaultValue={saved?.title} maxLength={MAX_TITLE_LENGTH} required />
          </label>
          <label>
            Description
            <textarea
              name="description"
              defaultValue={saved?.description}
              maxLength={MAX_PARAGRAPH_LENGTH}
            />
          </label>
          <TileList tiles={tiles} />
          <small>Anyone with the gallery’s link can watch all of its clips.</small>
          <footer class="manage-actions">
            <p role="alert">{error}</p>
            <a class="button" href={saved?.url ?? pageUrl("clips")}>
              Cancel
            </a>
            <button type="submit" class="button primary" aria-busy={busy}>
              Save
            </button>
          </footer>
        </form>
        <AvailableClips tiles={tiles} />
      </div>
    </div>
  );
}

function TileList({ tiles }: { tiles: Signal<TileItem[]> }) {
  const list = tiles.value;
  const without = (index: number) => list.toSpliced(index, 1);
  const move = (index: number, step: number) => {
    tiles.value = without(index).toSpliced(index + step, 0, list[index]);
  };

  if (list.length === 0) return <p class="gallery-blank">Add clips to it from your own.</p>;
  return (
    <ol class="gallery-order" aria-label="In this gallery">
      {list.map((tile, index) => (
        <li key={tile.id}>
          <Thumbnail clip={tile} />
          <b>{tile.title}</b>
          <div>
            <IconButton
              icon={ArrowUp}
              label={`Move ${tile.title} up`}
              disabled={index === 0}
              onClick={() => move(index, -1)}
            />
            <IconButton
              icon={ArrowDown}
              label={`Move ${tile.title} down`}
              disabled={index === list.length - 1}
              onClick={() => move(index, 1)}
            />
            <IconButton
              icon={X}
              label={`Remove ${tile.title}`}
              onClick={() => {
                tiles.value = without(index);
              }}
            />
          </div>
          <input
            name={tile.id}
            aria-label={`Caption of ${tile.title}`}
            placeholder="Caption"
            defaultValue={tile.caption}
            maxLength={MAX_PARAGRAPH_LENGTH}
          />
        </li>
      ))}
    </ol>
  );
}

function AvailableClips({ tiles }: { tiles: Signal<TileItem[]> }) {
  const clips = useLoadable(() => listOwnClips(), []);
  const chosen = new Set(tiles.value.map(({ id }) => id));
  const rest = clips.value?.filter(({ id, open }) => open && !chosen.has(id));
  return (
    <section class="gallery-choices" aria-label="Your clips">
      <h2>Your clips</h2>
      {!rest && <LoadingOrError on={clips} />}
      {rest?.length === 0 && <p>None are left to add. Make more from a replay, with Share.</p>}
      {rest?.map((clip) => (
        <button
          key={clip.id}
          type="button"
          onClick={() => {
            tiles.value = [...tiles.value, { ...clip, caption: "" }];
          }}
        >
          <Thumbnail clip={clip} />
          <span>
            <span class="visually-hidden">Add</span>
            <b>{clip.title}</b>
            <small>{whereFrom(clip)}</small>
          </span>
          <Plus size={16} />
        </button>
      ))}
    </section>
  );
}
