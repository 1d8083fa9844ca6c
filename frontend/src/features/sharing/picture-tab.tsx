import { Download } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { useAttempt } from "../../ui/async";
import { formatClock } from "../../ui/format";
import { Problem } from "../../ui/problem";
import { fileName, saveFile } from "../../ui/saving";
import { Field, Tick } from "./fields";
import { still } from "./film/shoot";
import { Viewfinder } from "./film/viewfinder";
import { CameraField, type Size, SizeField, type TakeProps } from "./take-fields";

export function PictureTab({ viewer, take }: TakeProps) {
  const [size, setSize] = useState<Size>([1920, 1080]);
  const [speech, setSpeech] = useState(true);
  const attempt = useAttempt();
  const t = viewer.player.time.value;
  const chat = viewer.player.hour.value.overview.value?.chat;
  const staging = useMemo(
    () => ({ ...take.value, bubbles: (speech && chat) || [], captions: [], marked: true }),
    [take.value, speech, chat],
  );

  async function save(signal: AbortSignal): Promise<void> {
    const canvas = await still(viewer.manifest, size, t, staging, signal);
    const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
    if (!png) throw new Error("This browser cannot make a picture that large.");
    saveFile(png, fileName(viewer.manifest, t, "png"));
  }

  return (
    <form class="share-studio" onSubmit={attempt.onSubmit(save)}>
      <div>
        <div class="share-screen">
          <Viewfinder {...{ viewer, size, t, staging }} />
        </div>
      </div>
      <div>
        <SizeField size={size} step={1} onChange={setSize} />
        <CameraField viewer={viewer} take={take} />
        <Field label="Include">
          <Tick label="Speech bubbles" value={speech} onChange={setSpeech} />
        </Field>
      </div>
      <div class="share-foot">
        <Problem>{attempt.error}</Problem>
        <p>The island at {formatClock(t, 1)}, where the playhead is.</p>
        <button type="submit" class="button primary" aria-busy={attempt.busy}>
          <Download size={14} />
          Save PNG
        </button>
      </div>
    </form>
  );
}
