import "../../ui/live.css";
import "./live-badge.css";
import { useSignal } from "@preact/signals";
import { Info } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { QUIET_SECONDS } from "../../api/constants";
import { formatDuration } from "../../ui/format";
import type { Viewer } from "./viewer";

/** Says whether the playhead is at the live edge, and takes it there. */
export function LiveBadge({ viewer }: { viewer: Viewer }) {
  const isGrowing = useStoppage(viewer) === null;
  if (!viewer.liveRun.isOffered) return null;
  const { playback } = viewer;
  const following = playback.following.value;
  const isLive = following && isGrowing;
  return (
    <button
      type="button"
      class={`chip live-chip live-badge${isLive ? "" : " stopped"}`}
      aria-pressed={following}
      title={following ? "Showing the latest that has been written" : "Go to the live edge"}
      onClick={() => playback.follow()}
    >
      {isLive ? "Live" : following ? "Waiting" : "Go live"}
    </button>
  );
}

/** Says why nothing new is coming. */
export function LiveNotice({ viewer }: { viewer: Viewer }) {
  const stoppage = useStoppage(viewer);
  const { hour, following } = viewer.playback;
  const matters = viewer.liveRun.isOffered && (following.value || hour.value.live.value);
  if (!stoppage || !matters) return null;
  return (
    <div class="notice live-notice" role="note">
      <Info size={14} />
      <p>{stoppage}</p>
    </div>
  );
}

/** Why the open hour is not growing, or null while it is. */
function useStoppage({ playback }: Viewer): string | null {
  const { live: state, connection } = playback.hour.value;
  const live = state.value;
  const now = useSignal(0);
  useEffect(() => {
    if (!live) return;
    const timer = setInterval(() => {
      now.value = Date.now();
    }, 1000);
    return () => clearInterval(timer);
  }, [live === null]);

  if (!live) return "This hour has ended. If another begins, it will open here.";
  const quiet = Math.floor((Math.max(now.value, live.heardAt) - live.heardAt) / 1000 + live.quiet);
  const since = `It last grew ${formatDuration(quiet)} ago.`;
  if (!live.followed) return `Replayer is no longer following this hour’s files. ${since}`;
  if (quiet < QUIET_SECONDS) return null;
  return connection.value === "open"
    ? `This hour’s files have stopped growing. ${since}`
    : "The server cannot be reached, so this page may be behind.";
}
