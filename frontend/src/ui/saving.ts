import type { Manifest } from "../api/schema";

/** Long enough for any browser to have begun the download. */
const KEPT_MS = 60_000;

/** `walk-agent01-hour-3-754s.png` */
export function fileName({ run, agent, hour }: Manifest, t: number, extension: string): string {
  return `${run.name}-${agent.name}-hour-${hour}-${Math.floor(t)}s.${extension}`;
}

export function saveFile(file: Blob, download: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
