import type { Signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { SPEEDS } from "../../playback/playback";
import type { CameraMode } from "../../playback/types";
import { clamp } from "../../ui/clamp";
import { ErrorNotice } from "../../ui/error-notice";
import { linkTo, MARKS, partsOf, writeLink } from "../replay/link";
import type { Viewer } from "../replay/viewer";
import { type ClipRange, exactClock, parseRange } from "./clip-range";
import { Checkbox, Field, Segments } from "./fields";

const CAMERAS: Record<CameraMode, string> = {
  follow: "Follow",
  orbit: "Orbit",
  eyes: "Eyes",
  top: "Top",
};

export interface ClipRangeProps {
  viewer: Viewer;
  clipRange: Signal<ClipRange>;
}

/** The range and the speed. While the times make no range, their form cannot be submitted. */
export function TimeFields({ viewer, clipRange }: ClipRangeProps) {
  const { range, speed } = clipRange.value;
  const { duration } = viewer.manifest;
  const last = useRef<HTMLInputElement>(null);
  const [texts, setTexts] = useState(range.map(exactClock));
  const [problem, setProblem] = useState("");
  useLayoutEffect(() => {
    setTexts(range.map(exactClock));
    setProblem("");
  }, [range]);
  useLayoutEffect(() => last.current?.setCustomValidity(problem), [problem]);

  function commit(): void {
    const parsed = parseRange(texts, duration);
    if (typeof parsed === "string") setProblem(parsed);
    else clipRange.value = { ...clipRange.value, range: parsed };
  }

  return (
    <>
      <div class="share-row">
        {["Start", "End"].map((label, end) => (
          <label key={label} class="share-field">
            <span>{label}</span>
            <input
              ref={end ? last : undefined}
              value={texts[end]}
              autocomplete="off"
              aria-invalid={problem !== ""}
              onInput={(event) => setTexts(texts.with(end, event.currentTarget.value))}
              onChange={commit}
            />
          </label>
        ))}
        <label class="share-field">
          <span>Speed</span>
          <select
            value={speed}
            onChange={(event) => {
              clipRange.value = { ...clipRange.value, speed: Number(event.currentTarget.value) };
            }}
          >
            {[...new Set([...SPEEDS, speed])].map((option) => (
              <option key={option} value={option}>
                {option}×
              </option>
            ))}
          </select>
        </label>
      </div>
      <ErrorNotice>{problem}</ErrorNotice>
    </>
  );
}

/** Choosing the page's current camera also takes its pose. */
export function CameraField({ viewer: { island }, clipRange }: ClipRangeProps) {
  function choose(camera: CameraMode): void {
    const pose = camera === island.camera.value ? island.pose.value : null;
    clipRange.value = { ...clipRange.value, camera, pose };
  }
  return (
    <Segments label="Camera" options={CAMERAS} value={clipRange.value.camera} onChange={choose} />
  );
}

export function marksOnScreen(viewer: Viewer): string {
  return writeLink(linkTo(partsOf(viewer.link, MARKS)), "");
}

/** The entities that the page outlines, for a picture that has marks. */
export function outlinesFor({ selection }: Viewer, { marks }: ClipRange): readonly number[] {
  return marks === null ? [] : selection.shownOutlines;
}

/** Offered only if there is something to leave out. */
export function MarksCheckbox({ viewer, clipRange }: ClipRangeProps) {
  const [first] = useState(clipRange.value.marks);
  const marks = first || marksOnScreen(viewer);
  if (!marks && viewer.selection.shownOutlines.length === 0) return null;
  const onChange = (shown: boolean) => {
    clipRange.value = { ...clipRange.value, marks: shown ? marks : null };
  };
  return <Checkbox label="Marks" value={clipRange.value.marks !== null} onChange={onChange} />;
}

export type Size = readonly [width: number, height: number];

/** Graphics cards and encoders are only sure to manage this many pixels on a side. */
const SIDES = { min: 64, max: 4096 };
const SIZES: Record<string, Size> = {
  "720p": [1280, 720],
  "1080p": [1920, 1080],
  "4K": [3840, 2160],
  Square: [1080, 1080],
  Upright: [1080, 1920],
};

interface SizeProps {
  size: Size;
  /** What each side must be a multiple of. */
  step: number;
  onChange(size: Size): void;
}

export function SizeField({ size, step, onChange }: SizeProps) {
  function commit(side: number, { valueAsNumber }: HTMLInputElement): void {
    const pixels = Math.round((valueAsNumber || size[side]) / step) * step;
    const fitted = clamp(pixels, SIDES.min, SIDES.max);
    onChange(side ? [size[0], fitted] : [fitted, size[1]]);
  }
  return (
    <Field label="Size">
      <select
        aria-label="Size"
        value={Object.keys(SIZES).find((name) => `${SIZES[name]}` === `${size}`) ?? "Custom"}
        onChange={(event) => onChange(SIZES[event.currentTarget.value])}
      >
        {Object.keys(SIZES).map((name) => (
          <option key={name}>{name}</option>
        ))}
        <option disabled>Custom</option>
      </select>
      {["Width", "Height"].map((label, side) => (
        <input
          key={label}
          type="number"
          aria-label={label}
          title={`${label} in pixels`}
          {...SIDES}
          step={step}
          value={size[side]}
          onChange={(event) => commit(side, event.currentTarget)}
        />
      ))}
    </Field>
  );
}
