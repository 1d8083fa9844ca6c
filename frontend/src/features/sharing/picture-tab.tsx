import { Download } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { useAction } from "../../ui/async";
import { ErrorNotice } from "../../ui/error-notice";
import { formatClock } from "../../ui/format";
import { fileName, saveFile } from "../../ui/saving";
import {
  CameraField,
  type ClipRangeProps,
  MarksCheckbox,
  outlinesFor,
  type Size,
  SizeField,
} from "./clip-range-fields";
import { Checkbox, Field } from "./fields";
import { FramePreview } from "./rendering/frame-preview";
import { renderStill } from "./rendering/frame-renderer";

export function PictureTab({ viewer, clipRange }: ClipRangeProps) {
  const [size, setSize] = useState<Size>([1920, 1080]);
  const [speech, setSpeech] = useState(viewer.selection.diagram.peek() === null);
  const attempt = useAction();
  const t = viewer.playback.time.value;
  const chat = viewer.playback.hour.value.overview.value?.chat;
  const renderSettings = useMemo(
    () => ({
      ...clipRange.value,
      bubbles: (speech && chat) || [],
      captions: [],
      outlined: outlinesFor(viewer, clipRange.value),
      labelsScripted: true,
    }),
    [clipRange.value, speech, chat],
  );

  async function save(signal: AbortSignal): Promise<void> {
    const canvas = await renderStill(viewer.manifest, size, t, renderSettings, signal);
    const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
    if (!png) throw new Error("This browser cannot make a picture that large.");
    saveFile(png, fileName(viewer.manifest, t, "png"));
  }

  return (
    <form class="share-editor" onSubmit={attempt.onSubmit(save)}>
      <div>
        <div class="share-preview">
          <FramePreview manifest={viewer.manifest} {...{ size, t, renderSettings }} />
        </div>
      </div>
      <div>
        <SizeField size={size} step={1} onChange={setSize} />
        <CameraField viewer={viewer} clipRange={clipRange} />
        <Field label="Include">
          <Checkbox label="Speech bubbles" value={speech} onChange={setSpeech} />
          <MarksCheckbox viewer={viewer} clipRange={clipRange} />
        </Field>
      </div>
      <div class="share-footer">
        <ErrorNotice>{attempt.error}</ErrorNotice>
        <p>The island at {formatClock(t, 1)}, where the playhead is.</p>
        <button type="submit" class="button primary" aria-busy={attempt.busy}>
          <Download size={14} />
          Save PNG
        </button>
      </div>
    </form>
  );
}
