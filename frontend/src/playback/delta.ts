const STEP_BYTES = 12;

/** A file version from its base and a delta, in the format of `replayer/formats/deltas.py`. */
export function applyDelta(base: Blob, delta: ArrayBuffer): Blob {
  const steps = new DataView(delta);
  const pieces: BlobPart[] = [];
  for (let place = 0; place < delta.byteLength; ) {
    const [source, copied, added] = [0, 4, 8].map((at) => steps.getUint32(place + at, true));
    place += STEP_BYTES + added;
    pieces.push(base.slice(source, source + copied), delta.slice(place - added, place));
  }
  // With this type a browser never shows it as a page.
  return new Blob(pieces, { type: "application/octet-stream" });
}
