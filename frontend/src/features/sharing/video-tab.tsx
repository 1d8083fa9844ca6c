import { type Signal, useSignal } from "@preact/signals";
import { Film } from "lucide-preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Hour } from "../../playback/hour";
import { useAttempt } from "../../ui/async";
import { formatBytes, formatDuration } from "../../ui/format";
import { Problem } from "../../ui/problem";
import { fileName, saveFile } from "../../ui/saving";
import { Field, Segments, Tick } from "./fields";
import { chatCaptions, transcriptCaptions } from "./film/captions";
import { type Staging, whenLoaded } from "./film/shoot";
import { momentIn, Scrubber, Viewfinder } from "./film/viewfinder";
import { runningTime, type Take } from "./take";
import { CameraField, type Size, SizeField, type TakeProps, TimeFields } from "./take-fields";

/** The whole file is held in memory until it is saved. */
const LONGEST_MINUTES = 10;
const FORMATS = { mp4: "MP4", webm: "WebM" };

interface Captioned {
  transcript: boolean;
  chat: boolean;
}

interface Progress {
  done: number;
  total: number;
  secondsLeft: number;
}

export function VideoTab({ viewer, take }: TakeProps) {
  const [size, setSize] = useState<Size>([1280, 720]);
  const [format, setFormat] = useState<keyof typeof FORMATS>("mp4");
  const [captioned, setCaptioned] = useState<Captioned>({ transcript: true, chat: false });
  const [share, setShare] = useState(0);
  const [saved, setSaved] = useState("");
  const progress = useSignal<Progress | null>(null);
  const monitor = useRef<HTMLDivElement>(null);
  const attempt = useAttempt();
  const { manifest } = viewer;
  const hour = viewer.player.hour.value;
  const staging = useMemo(
    () => stage(hour, take.value, captioned),
    [hour.entries.value, hour.overview.value, take.value, captioned],
  );
  const { range } = take.value;
  const obstacle = obstacleTo(take.value);

  async function record(signal: AbortSignal): Promise<void> {
    setSaved("");
    progress.value = null;
    const order = { manifest, take: take.value, size, format, signal };
    const { recordVideo } = await import("./film/video");
    const entries = manifest.transcript?.entries ?? 0;
    await whenLoaded(
      hour,
      () => hour.entries.value.length >= entries && hour.overview.value,
      signal,
    );
    const began = performance.now();
    const video = await recordVideo({
      ...order,
      staging: stage(hour, order.take, captioned),
      onFrame(done, total, picture) {
        const secondsLeft = (((performance.now() - began) / done) * (total - done)) / 1000;
        progress.value = { done, total, secondsLeft };
        if (!picture.isConnected) monitor.current?.append(picture);
      },
    });
    const name = fileName(manifest, order.take.range[0], format);
    saveFile(video, name);
    setSaved(`Saved ${name}, ${formatBytes(video.size)}.`);
  }

  return (
    <form class="share-studio" onSubmit={attempt.onSubmit(record)}>
      <div>
        <div class="share-screen">
          <Viewfinder {...{ viewer, size, staging }} t={momentIn(range, share)} />
          {attempt.busy && <div ref={monitor} />}
        </div>
        {attempt.busy ? (
          <Meter progress={progress} />
        ) : (
          <Scrubber label="Preview" range={range} share={share} onChange={setShare} />
        )}
      </div>
      <fieldset disabled={attempt.busy} aria-label="Video settings">
        <TimeFields viewer={viewer} take={take} />
        <CameraField viewer={viewer} take={take} />
        <SizeField size={size} step={2} onChange={setSize} />
        <div class="share-row wrapping">
          <Field label="Captions">
            {manifest.transcript && (
              <Tick
                label="Transcript"
                value={captioned.transcript}
                onChange={(transcript) => setCaptioned({ ...captioned, transcript })}
              />
            )}
            <Tick
              label="Chat"
              value={captioned.chat}
              onChange={(chat) => setCaptioned({ ...captioned, chat })}
            />
          </Field>
          <Segments label="Format" options={FORMATS} value={format} onChange={setFormat} />
        </div>
      </fieldset>
      <div class="share-foot">
        <Problem>{obstacle || attempt.error}</Problem>
        <p role="status">
          {attempt.busy
            ? "Keep this dialog open until it is done."
            : saved || `${formatDuration(runningTime(take.value))} of video, with no sound.`}
        </p>
        {attempt.busy && (
          <button type="button" class="button" onClick={attempt.cancel}>
            Cancel
          </button>
        )}
        <button type="submit" class="button primary" disabled={!!obstacle} aria-busy={attempt.busy}>
          <Film size={14} />
          Save {FORMATS[format]}
        </button>
      </div>
    </form>
  );
}

function Meter({ progress: { value } }: { progress: Signal<Progress | null> }) {
  return (
    <p class="share-scrubber">
      <progress aria-label="Frames drawn" value={value?.done ?? 0} max={value?.total ?? 1} />
      {value
        ? `${value.done} of ${value.total} · ${formatDuration(value.secondsLeft)} left`
        : "Starting…"}
    </p>
  );
}

/** Chat that is not in the captions is in speech bubbles, as on the page. */
function stage(hour: Hour, take: Take, captioned: Captioned): Staging {
  const chat = hour.overview.value?.chat ?? [];
  const captions = [
    captioned.transcript ? transcriptCaptions(hour.entries.value) : [],
    captioned.chat ? chatCaptions(chat) : [],
  ];
  return { ...take, captions, bubbles: captioned.chat ? [] : chat, marked: true };
}

/** Why no video of this take can be made, or else nothing. */
function obstacleTo(take: Take): string {
  if (!isSecureContext) return "Browsers encode video only on HTTPS pages and on localhost.";
  if (!("VideoEncoder" in window)) {
    return "This browser cannot encode video. A current Chrome, Edge, Firefox or Safari can.";
  }
  return runningTime(take) > LONGEST_MINUTES * 60
    ? `A video can last up to ${LONGEST_MINUTES} minutes. Shorten the range or raise the speed.`
    : "";
}
