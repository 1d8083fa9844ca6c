/** For tests/fuzz/test_decoders.py: reads chunks and moments on stdin, and prints the states. */

import { readFileSync } from "node:fs";
import { decodeChunk } from "../src/playback/chunk";
import { Frame } from "../src/playback/frame";
import { sampleChunk } from "../src/playback/sample";

const questions: { base64: string; moments: number[] }[] = JSON.parse(readFileSync(0, "utf8"));
const frame = new Frame();

for (const { base64, moments } of questions) {
  const chunk = await decodeChunk(new Uint8Array(Buffer.from(base64, "base64")));
  for (const ms of moments) {
    sampleChunk(chunk, ms / 1000, false, frame);
    const state = {
      ids: [...frame.ids.subarray(0, frame.count)],
      looks: frame.looks.slice(0, frame.count),
      positions: [...frame.positions.subarray(0, 3 * frame.count)],
      quaternions: [...frame.quaternions.subarray(0, 4 * frame.count)],
    };
    console.log(JSON.stringify(state));
  }
}
