import { Play, Scissors, Square } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { MAX_TITLE_LENGTH } from "../../../api/constants";
import type { ClipItem, Contents } from "../../../api/schema";
import { onThisOrigin } from "../../../api/urls";
import { useAction, useLoadable } from "../../../ui/async";
import { LoadingOrError } from "../../../ui/content/controls";
import { showControlCharacters } from "../../../ui/control-characters";
import { ErrorNotice } from "../../../ui/error-notice";
import { formatCount, formatDuration } from "../../../ui/format";
import { hourName } from "../../replay/hour-name";
import { readLink } from "../../replay/link";
import { CameraField, type ClipRangeProps, MarksCheckbox, TimeFields } from "../clip-range-fields";
import { Checkbox, Field } from "../fields";
import { FramePreview, momentIn, Scrubber } from "../rendering/frame-preview";
import { clipRangeOf, previewClip, saveClip } from "./api";
import { drawPoster, POSTER, posterSettings, sourceOf, usualPosterShare } from "./poster";

interface Props extends ClipRangeProps {
  drawable: boolean;
  /** The clip to change. Without one, it makes a new one. */
  saved?: ClipItem;
  onSaved(clip: ClipItem): void;
  onCancel(): void;
}

export function ClipEditor({ viewer, clipRange, drawable, saved, onSaved, onCancel }: Props) {
  const { manifest } = viewer;
  const { range, camera, pose, speed, marks } = clipRange.value;
  const [start, end] = range;
  const [title, setTitle] = useState(saved?.title ?? "");
  const [transcript, setTranscript] = useState(saved?.transcript ?? true);
  const [workspace, setWorkspace] = useState(saved?.workspace ?? false);
  const [untimed, setUntimed] = useState(saved?.untimed_files ?? false);
  const [notes, setNotes] = useState(saved?.notes ?? false);
  const [posterShare, setPosterShare] = useState<number>();
  const [playing, setPlaying] = useState(false);
  const titleField = useRef<HTMLInputElement>(null);
  const attempt = useAction();
  useLayoutEffect(() => saved && titleField.current?.focus(), []);

  const settings = {
    ...{ title, start, end, camera, pose: pose ?? "", speed, marks: marks ?? "" },
    ...{ transcript, workspace, notes, untimed_files: workspace && untimed },
  };
  const preview = useLoadable(
    () => previewClip(manifest, settings),
    // The title is left out, or each letter typed would restart the preview.
    [start, end, camera, pose, speed, marks, transcript, workspace, untimed, notes, playing],
  );
  // Marks are drawn from the clip's own data, or a trail or a name could show what it withholds.
  const previewed = marks ? preview.value : undefined;
  const marked = useLoadable(previewed && (() => sourceOf(previewed)), [previewed]).value;

  const chat = viewer.playback.hour.value.overview.value?.chat;
  const renderSettings = useMemo(
    () => posterSettings({ ...clipRange.value, marks: (marked && previewed?.marks) || null }, chat),
    [clipRange.value, chat, marked],
  );
  const share = posterShare ?? usualPosterShare(clipRange.value);
  const posterAt = momentIn(range, share);
  const sameView =
    saved && JSON.stringify({ ...clipRangeOf(saved), speed }) === JSON.stringify(clipRange.value);
  const keptPoster = sameView && posterShare === undefined && onThisOrigin(saved.poster_url);

  async function draw(signal: AbortSignal): Promise<string> {
    if (!marks) return drawPoster(manifest, posterAt, renderSettings, signal);
    const clip = await previewClip(manifest, settings);
    const shared = (await sourceOf(clip)).manifest;
    return drawPoster(shared, posterAt, { ...renderSettings, marks: clip.marks }, signal);
  }

  async function save(signal: AbortSignal): Promise<void> {
    const poster = drawable && !keptPoster ? await draw(signal) : undefined;
    onSaved(await saveClip(manifest, { ...settings, poster }, saved?.id));
  }

  // The last count is kept while the next loads, or the checkbox would vanish under the pointer.
  const untimedFiles = useRef(0);
  untimedFiles.current = preview.value?.contents.untimed_files.length ?? untimedFiles.current;

  const plainPoster = keptPoster || (preview.value && onThisOrigin(preview.value.poster_url));
  return (
    <form class="share-editor" data-playing={playing} onSubmit={attempt.onSubmit(save)}>
      <div>
        <div class="share-preview">
          {drawable && !keptPoster ? (
            <FramePreview
              manifest={marked?.manifest ?? manifest}
              size={POSTER}
              t={posterAt}
              renderSettings={renderSettings}
            />
          ) : (
            plainPoster && <img src={plainPoster} alt="The poster" />
          )}
          {playing && preview.value && (
            <iframe
              key={preview.value.id}
              title="Preview of the clip"
              src={`${onThisOrigin(preview.value.embed_url)}?autoplay=1&loop=1`}
            />
          )}
        </div>
        <div class="share-preview-controls">
          <button type="button" class="button" onClick={() => setPlaying(!playing)}>
            {playing ? <Square size={12} /> : <Play size={12} />}
            {playing ? "Close preview" : "Preview"}
          </button>
          {playing ? (
            <p>This is all that someone with the link will get.</p>
          ) : (
            drawable && (
              <Scrubber label="Poster" range={range} share={share} onChange={setPosterShare} />
            )
          )}
        </div>
      </div>
      <div>
        <label class="share-field">
          <span>Title</span>
          <input
            ref={titleField}
            value={title}
            maxLength={MAX_TITLE_LENGTH}
            dir="auto"
            placeholder={hourName(manifest)}
            onInput={(event) => setTitle(event.currentTarget.value)}
          />
        </label>
        <TimeFields viewer={viewer} clipRange={clipRange} />
        {manifest.world && <CameraField viewer={viewer} clipRange={clipRange} />}
        <Field label="Include">
          {manifest.transcript && (
            <Checkbox label="Transcript" value={transcript} onChange={setTranscript} />
          )}
          <Checkbox label="Workspace" value={workspace} onChange={setWorkspace} />
          {(saved?.notes || viewer.selection.notes.items.value.length > 0) && (
            <Checkbox label="Notes" value={notes} onChange={setNotes} />
          )}
          <MarksCheckbox viewer={viewer} clipRange={clipRange} />
        </Field>
        {readLink(marks ?? "").ghost && <p>The ghost is left out, since it is another hour.</p>}
        {workspace && untimedFiles.current > 0 && (
          <div class="clip-untimed">
            <Checkbox label="Files whose time is not known" value={untimed} onChange={setUntimed} />
            <p>
              {formatCount(untimedFiles.current, "file")}, as found later in the hour or at its end.
              What was written after this range may show.
            </p>
          </div>
        )}
      </div>
      <div class="share-footer">
        <ErrorNotice>{attempt.error}</ErrorNotice>
        <div role="status">
          {preview.error && <LoadingOrError on={preview} />}
          {preview.value && <SharedContents seconds={end - start} {...preview.value.contents} />}
        </div>
        {saved && (
          <button type="button" class="button" onClick={onCancel}>
            Cancel
          </button>
        )}
        <button type="submit" class="button primary" aria-busy={attempt.busy}>
          <Scissors size={14} />
          {saved ? "Save changes" : "Save clip"}
        </button>
      </div>
    </form>
  );
}

/** What the clip shares, as the server reports it. */
function SharedContents(props: Contents & { seconds: number }) {
  const { seconds, entries, withheld_entries: withheld, chat, files, carried_notes: notes } = props;
  const summary = [
    `Shares ${formatDuration(seconds)}`,
    formatCount(entries, "entry", "entries") + (withheld ? ` (${withheld} partly withheld)` : ""),
    formatCount(chat, "chat message"),
    formatCount(files.length, "file"),
    ...(notes > 0 ? [formatCount(notes, "note")] : []),
  ].join(" · ");
  if (files.length === 0) return <p>{summary}</p>;
  return (
    <details class="clip-files">
      <summary>{summary}</summary>
      <p>{showControlCharacters(files.join(", "))}</p>
    </details>
  );
}
