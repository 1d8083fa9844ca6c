import "./picture.css";
import { ImageOff } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Arrangement } from "../../api/schema";
import { ServerSource } from "../../playback/server-source";
import type { Source } from "../../playback/source";
import { formatClock, formatCount } from "../../ui/format";

interface Props {
  /** The path of the hour's replay page. */
  hourUrl: string;
  arrangement: Arrangement;
  /** Makes a new Source for that hour, which the picture opens and closes. */
  open?(hourUrl: string): Promise<Source>;
}

/** Pictures load one at a time. This settles when the last one asked for has. */
let queue: Promise<unknown> = Promise.resolve();

/** An arrangement as it stood, drawn once it scrolls into view. It is as wide as its parent. */
export function Picture({ hourUrl, arrangement, open = ServerSource.ofPage }: Props) {
  const element = useRef<HTMLSpanElement>(null);
  const [result, setResult] = useState<string | Error | null>(null);
  const { t, end, entities, view } = arrangement;

  useEffect(() => {
    let wanted = false;
    const observer = new IntersectionObserver(
      (changes) => {
        wanted = changes[changes.length - 1].isIntersecting;
        if (wanted) queue = queue.then(load);
      },
      { rootMargin: "200px" },
    );
    let current = true;
    async function load(): Promise<void> {
      // It may have been scrolled past while it waited.
      if (!wanted || !current) return;
      wanted = false;
      observer.disconnect();
      const drawn = await import("./render-thumbnail")
        .then(async ({ renderThumbnail }) => renderThumbnail(await open(hourUrl), arrangement))
        .catch((error: Error) => error);
      if (current) setResult(drawn);
    }
    observer.observe(element.current as HTMLElement);
    return () => {
      current = false;
      observer.disconnect();
      setResult(null);
    };
  }, [hourUrl, JSON.stringify(arrangement)]);

  const blocks = formatCount(entities.length, "block");
  const from = view === "above" ? "above" : "the side";
  return (
    <span ref={element} class="picture" aria-busy={result === null}>
      {typeof result === "string" && (
        <img src={result} alt={`${blocks} at ${formatClock((t + end) / 2)}, from ${from}`} />
      )}
      {result instanceof Error && (
        <span role="img" title={`No picture. ${result.message}`}>
          <ImageOff size={18} />
        </span>
      )}
    </span>
  );
}
