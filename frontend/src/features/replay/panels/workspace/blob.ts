import type { FileItem } from "../../../../api/schema";
import type { Source } from "../../../../playback/source";
import { useLoadable } from "../../../../ui/async";
import { extensionOf } from "../../../../ui/content/languages";

/** A larger file is offered only as a download. */
const LARGEST_TEXT = 20_000_000;

export function isImage(path: string): boolean {
  return ["png", "jpg", "jpeg", "gif", "webp"].includes(extensionOf(path));
}

/** The address of a version's bytes, once it is known. */
export function useBlobUrl(source: Source, version?: FileItem): string | undefined {
  const { blob, path = "" } = version ?? {};
  return useLoadable(blob ? () => source.blobUrl(blob, path) : undefined, [source, blob, path])
    .value;
}

/** A version's text: empty where there is no file, and null if it is binary or too large. */
export async function readText(source: Source, version?: FileItem): Promise<string | null> {
  if (!version?.blob) return "";
  if (version.size > LARGEST_TEXT || isImage(version.path)) return null;
  const text = await source.blobText(version.blob, version.path);
  return text.includes("\0") ? null : text;
}
