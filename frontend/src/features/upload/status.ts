import { formatBytes, formatCount } from "../../ui/format";
import type { Upload } from "./upload";

export interface Status {
  tone: "busy" | "paused" | "done" | "failed";
  text: string;
  /** How much of the present step is done, if that is known. */
  fraction?: number;
}

/** Where an upload stands, in a line. */
export function statusOf(upload: Upload): Status {
  const { stage, size, received, hours } = upload.progress.value;
  const arrived = hours.filter((hour) => hour.url).length;
  const bytes = `${formatBytes(received)} of ${formatBytes(size)}`;
  const count = `${arrived} of ${formatCount(hours.length, "hour")}`;
  const fraction = hours.length ? arrived / hours.length : size ? received / size : undefined;

  if (upload.failure.value) return { tone: "failed", text: "Stopped" };
  if (upload.reconnecting.value) {
    return { tone: "paused", text: "Connection lost. This will resume by itself.", fraction };
  }
  switch (stage) {
    case "receiving":
      return upload.sending.value
        ? { tone: "busy", text: `Sending ${bytes}`, fraction }
        : { tone: "paused", text: `Stopped at ${bytes}. Drop the same files to resume.`, fraction };
    case "examining":
      return { tone: "busy", text: "Looking through the files…" };
    case "importing":
      return { tone: "busy", text: `Importing: ${count} done`, fraction };
    case "cancelled":
      return { tone: "paused", text: arrived ? `Cancelled after ${count}` : "Cancelled" };
    case "failed":
      return {
        tone: "failed",
        text: arrived ? `${count} imported, with errors` : "Nothing was imported",
      };
    case "done":
      return arrived
        ? { tone: "done", text: `${formatCount(arrived, "hour")} ready to watch` }
        : { tone: "paused", text: "Its hours have been deleted or moved, or are no longer yours" };
  }
}
