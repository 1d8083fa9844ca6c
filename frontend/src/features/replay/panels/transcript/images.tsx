import type { EntryDetail } from "../../../../api/schema";

export function Images({ entry }: { entry: EntryDetail }) {
  return entry.image_urls?.map((url, index) => (
    <img key={url} class="entry-image" src={url} alt={`Attachment ${index + 1}`} />
  ));
}
