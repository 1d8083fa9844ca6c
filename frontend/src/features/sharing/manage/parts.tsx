import "./manage.css";
import type { ClipItem } from "../../../api/schema";
import { onThisOrigin } from "../../../api/urls";
import { formatClock } from "../../../ui/format";

export function Thumbnail({ clip }: { clip: ClipItem & { open?: boolean } }) {
  return (
    <span class="thumbnail">
      {clip.open !== false && <img src={onThisOrigin(clip.poster_url)} alt="" loading="lazy" />}
      <span>{formatClock(Math.max(Math.round(clip.end - clip.start), 1))}</span>
    </span>
  );
}

export function whereFrom({ agent_title, hour, start }: ClipItem): string {
  return `${agent_title}, hour ${hour}, from ${formatClock(start)}`;
}
