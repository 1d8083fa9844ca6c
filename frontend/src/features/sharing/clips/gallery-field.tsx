import { Check } from "lucide-preact";
import { useState } from "preact/hooks";
import { MAX_TITLE_LENGTH } from "../../../api/constants";
import type { ClipItem, GalleryItem } from "../../../api/schema";
import { useAction, useLoadable } from "../../../ui/async";
import { LoadingOrError } from "../../../ui/content/controls";
import { ErrorNotice } from "../../../ui/error-notice";
import { Field } from "../fields";
import { addToGallery, listGalleries, startGallery } from "./api";

/** Adds a clip to one of its maker's galleries, or to a new one. */
export function GalleryField({ clip }: { clip: ClipItem }) {
  const [changed, setChanged] = useState<GalleryItem>();
  const [chosen, setChosen] = useState("");
  const [title, setTitle] = useState("");
  const galleries = useLoadable(listGalleries, [changed]);
  const attempt = useAction();
  const holds = ({ clips }: GalleryItem) => clips.some(({ id }) => id === clip.id);
  const others = galleries.value?.filter((gallery) => !holds(gallery)) ?? [];

  async function add(): Promise<void> {
    setChanged(await (chosen ? addToGallery(chosen, clip) : startGallery(title, clip)));
    setChosen("");
    setTitle("");
  }

  return (
    <form onSubmit={attempt.onSubmit(add)}>
      <Field label="Gallery">
        {others.length > 0 && (
          <select
            aria-label="Gallery"
            value={chosen}
            onChange={(event) => setChosen(event.currentTarget.value)}
          >
            <option value="">New gallery</option>
            {others.map(({ id, title }) => (
              <option key={id} value={id}>
                {title}
              </option>
            ))}
          </select>
        )}
        {!chosen && (
          <input
            aria-label="The new gallery's title"
            placeholder={others.length > 0 ? "Title" : "A title for a new gallery"}
            required
            maxLength={MAX_TITLE_LENGTH}
            value={title}
            onInput={(event) => setTitle(event.currentTarget.value)}
          />
        )}
        <button type="submit" class="button" aria-busy={attempt.busy}>
          Add
        </button>
      </Field>
      <div class="clip-galleries" role="status">
        {galleries.value?.filter(holds).map(({ id, url, title }) => (
          <a key={id} href={url} target="_blank" rel="noopener">
            <Check size={12} /> In {title}
          </a>
        ))}
      </div>
      {galleries.error && <LoadingOrError on={galleries} />}
      <ErrorNotice>{attempt.error}</ErrorNotice>
    </form>
  );
}
