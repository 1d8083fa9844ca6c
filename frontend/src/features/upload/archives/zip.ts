import { BlobReader, type FileEntry, ZipReader } from "@zip.js/zip.js/lib/zip-core-native.js";
import { type Contents, chunksOf, skipping } from "../contents";
import { CannotOpen } from "./cannot-open";

/** Stored, Deflate, and the Deflate64 that Windows uses for large files. */
const METHODS = [0, 8, 9];

export async function membersOf(archive: File): Promise<Contents[]> {
  const zip = new ZipReader(new BlobReader(archive), { useWebWorkers: false, checkCrc32: true });
  // The server leaves out an unsafe path, and names it.
  const entries = await zip.getEntries({ filenameValidation: "tolerant" });
  const files = entries.filter((entry) => !entry.directory);
  if (files.some((entry) => entry.encrypted)) throw new Error("it needs a password");
  if (files.some((entry) => !METHODS.includes(entry.compressionMethod))) {
    throw new CannotOpen(archive);
  }
  return files
    .map((entry) => ({
      path: nameOf(entry.rawFilename),
      size: entry.uncompressedSize,
      link: entry.symlink,
      read: (offset: number) => skipping(offset, inflated(entry)),
    }))
    .filter(({ path }) => !/[/\\]$/.test(path));
}

function inflated(entry: FileEntry): AsyncIterable<Uint8Array> {
  let fail: (error: Error) => void;
  const { readable, writable } = new TransformStream({
    start: (controller) => {
      fail = (error) => controller.error(error);
    },
  });
  // It closes the stream after an error too, and a damaged file must not seem to have ended well.
  entry
    .getData(writable, { preventClose: true })
    .then(() => writable.close())
    .catch((error) => fail(error));
  return chunksOf(readable);
}

/** UTF-8, as macOS writes without saying so. Other encodings are escaped, as an import does. */
function nameOf(raw: Uint8Array): string {
  const bytes = Array.from(raw, (byte) => String.fromCharCode(byte)).join("");
  // In Shift-JIS, a backslash may be half of a character.
  return bytes
    .split(bytes.includes("/") ? "/" : "\\")
    .map(textOrEscapes)
    .join("/");
}

function textOrEscapes(bytes: string): string {
  const escaped = (byte: string) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`;
  try {
    return decodeURIComponent(bytes.replace(/[\x80-\xff%]/g, escaped));
  } catch {
    return bytes.replace(/[\x80-\xff\\]/g, escaped);
  }
}
