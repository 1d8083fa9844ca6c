import { type Signal, useSignal } from "@preact/signals";
import { Film } from "lucide-preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { whenLoaded } from "../../playback/waiting";
import { useAction } from "../../ui/async";
import { ErrorNotice } from "../../ui/error-notice";
import { formatBytes, formatDuration } from "../../ui/format";
import { fileName, saveFile } from "../../ui/saving";
import type { Viewer } from "../replay/viewer";
import { type ClipRange, runningTime } from "./clip-range";
import {
  CameraField,
  type ClipRangeProps,
  MarksCheckbox,
  outlinesFor,
  type Size,
  SizeField,
  TimeFields,
} from "./clip-range-fields";
import { Checkbox, Field, Segments } from "./fields";
import { chatCaptions, transcriptCaptions } from "./rendering/captions";
import { FramePreview, momentIn, Scrubber } from "./rendering/frame-preview";
import type { RenderSettings } from "./rendering/frame-renderer";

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

export function VideoTab({ viewer, clipRange }: ClipRangeProps) {
  const [size, setSize] = useState<Size>([1280, 720]);
  const [format, setFormat] = useState<keyof typeof FORMATS>("mp4");
  const [captioned, setCaptioned] = useState<Captioned>({ transcript: true, chat: false });
  const [share, setShare] = useState(0);
  const [saved, setSaved] = useState("");
  const progress = useSignal<Progress | null>(null);
  const liveFrame = useRef<HTMLDivElement>(null);
  const attempt = useAction();
  const { manifest } = viewer;
  const hour = viewer.playback.hour.value;
  const renderSettings = useMemo(
    () => videoSettings(viewer, clipRange.value, captioned),
    [hour.entries.value, hour.overview.value, clipRange.value, captioned],
  );
  const { range } = clipRange.value;
  const blocker = whyNoVideo(clipRange.value);

  async function record(signal: AbortSignal): Promise<void> {
    setSaved("");
    progress.value = null;
    const request = { manifest, clipRange: clipRange.value, size, format, signal };
    const { recordVideo } = await import("./rendering/video");
    const entries = manifest.transcript?.entries ?? 0;
    await whenLoaded(
      hour,
      () => hour.entries.value.length >= entries && hour.overview.value,
      signal,
    );
    const began = performance.now();
    const video = await recordVideo({
      ...request,
      renderSettings: videoSettings(viewer, request.clipRange, captioned),
      onFrame(done, total, picture) {
        const secondsLeft = (((performance.now() - began) / done) * (total - done)) / 1000;
        progress.value = { done, total, secondsLeft };
        if (!picture.isConnected) liveFrame.current?.append(picture);
      },
    });
    const name = fileName(manifest, request.clipRange.range[0], format);
    saveFile(video, name);
    setSaved(`Saved ${name}, ${formatBytes(video.size)}.`);
  }

  return (
    <form class="share-editor" onSubmit={attempt.onSubmit(record)}>
      <div>
        <div class="share-preview">
          <FramePreview {...{ manifest, size, renderSettings }} t={momentIn(range, share)} />
          {attempt.busy && <div ref={liveFrame} />}
        </div>
        {attempt.busy ? (
          <ProgressMeter progress={progress} />
        ) : (
          <Scrubber label="Preview" range={range} share={share} onChange={setShare} />
        )}
      </div>
      <fieldset disabled={attempt.busy} aria-label="Video settings">
        <TimeFields viewer={viewer} clipRange={clipRange} />
        <CameraField viewer={viewer} clipRange={clipRange} />
        <SizeField size={size} step={2} onChange={setSize} />
        <div class="share-row wrapping">
          <Field label="Captions">
            {manifest.transcript && (
              <Checkbox
                label="Transcript"
                value={captioned.transcript}
                onChange={(transcript) => setCaptioned({ ...captioned, transcript })}
              />
            )}
            <Checkbox
              label="Chat"
              value={captioned.chat}
              onChange={(chat) => setCaptioned({ ...captioned, chat })}
            />
          </Field>
          <Segments label="Format" options={FORMATS} value={format} onChange={setFormat} />
        </div>
        <MarksCheckbox viewer={viewer} clipRange={clipRange} />
      </fieldset>
      <div class="share-footer">
        <ErrorNotice>{blocker || attempt.error}</ErrorNotice>
        <p role="status">
          {attempt.busy
            ? "Keep this dialog open until it is done."
            : saved || `${formatDuration(runningTime(clipRange.value))} of video, with no sound.`}
        </p>
        {attempt.busy && (
          <button type="button" class="button" onClick={attempt.cancel}>
            Cancel
          </button>
        )}
        <button type="submit" class="button primary" disabled={!!blocker} aria-busy={attempt.busy}>
          <Film size={14} />
          Save {FORMATS[format]}
        </button>
      </div>
    </form>
  );
}

function ProgressMeter({ progress: { value } }: { progress: Signal<Progress | null> }) {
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
function videoSettings(viewer: Viewer, clipRange: ClipRange, captioned: Captioned): RenderSettings {
  const hour = viewer.playback.hour.value;
  const chat = hour.overview.value?.chat ?? [];
  const captions = [
    captioned.transcript ? transcriptCaptions(hour.entries.value) : [],
    captioned.chat ? chatCaptions(chat) : [],
  ];
  return {
    ...clipRange,
    captions,
    bubbles: captioned.chat ? [] : chat,
    outlined: outlinesFor(viewer, clipRange),
    labelsScripted: true,
  };
}

/** Why no video can be made, or an empty string. */
function whyNoVideo(clipRange: ClipRange): string {
  if (!isSecureContext) return "Browsers encode video only on HTTPS pages and on localhost.";
  if (!("VideoEncoder" in window)) {
    return "This browser cannot encode video. A current Chrome, Edge, Firefox or Safari can.";
  }
  return runningTime(clipRange) > LONGEST_MINUTES * 60
    ? `A video can last up to ${LONGEST_MINUTES} minutes. Shorten the range or raise the speed.`
    : "";
}
