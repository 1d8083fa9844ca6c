import { CAMERA_MODES } from "../../api/constants";
import { SPEEDS } from "../../playback/player";
import type { Shortcut } from "../../ui/shortcuts";
import { stepEvent, toggleHighlights } from "./panels/events/choosing";
import { clearRange, markEnd } from "./panels/timeline/range";
import { ZOOM_STEP } from "./panels/timeline/zoom";
import type { Viewer } from "./viewer";

/** Every key of the replay page, under the headings of the help. */
export function replayKeys(viewer: Viewer, showHelp: () => void): Record<string, Shortcut[]> {
  const { player, island, zoom, selection } = viewer;
  const { time, speed, skipIdle } = player;
  const seekToShare = (share: number) => player.seek(zoom.first + share * zoom.whole);

  return {
    Playback: [
      { keys: [" ", "k"], does: "Play or pause", run: () => player.toggle() },
      pair("<", ">", "Slower, faster", (direction) => {
        const now = speed.value;
        const next = direction < 0 ? SPEEDS.findLast((s) => s < now) : SPEEDS.find((s) => s > now);
        speed.value = next ?? now;
      }),
      {
        keys: ["s"],
        does: "Skip idle stretches",
        run: () => {
          skipIdle.value = !skipIdle.value;
        },
      },
    ],
    "Move in time": [
      pair("ArrowLeft", "ArrowRight", "Back, forward 5 seconds", (d) =>
        player.seek(time.value + 5 * d),
      ),
      pair("j", "l", "Back, forward 10 seconds", (d) => player.seek(time.value + 10 * d)),
      pair(",", ".", "Previous, next frame", (d) => player.step(d)),
      { keys: ["Home", "End"], does: "Start, end of the hour", run: seekToShare },
      {
        keys: [..."0123456789"],
        shown: ["0 – 9"],
        does: "Go to 0% to 90% of the hour",
        run: (digit) => seekToShare(digit / 10),
      },
      {
        ...pair("Shift+p", "Shift+n", "Previous, next hour", (d) => viewer.openNeighbour(d)),
        repeats: false,
      },
    ],
    Events: [
      pair("p", "n", "Previous, next event", (d) => stepEvent(player, selection, d)),
      { keys: ["h"], does: "Watch the highlights", run: () => toggleHighlights(player, selection) },
      {
        keys: ["Escape"],
        shown: ["Esc"],
        does: "Leave the highlights or the chosen event",
        applies: () => selection.highlight.value !== null || selection.event.value !== null,
        run: () => {
          selection.highlight.value = selection.event.value = null;
        },
      },
    ],
    Range: [
      { keys: ["i"], does: "Start the range here", run: () => markEnd(player, 0) },
      { keys: ["o"], does: "End the range here", run: () => markEnd(player, 1) },
      { keys: ["x"], does: "Clear the range", run: () => clearRange(player) },
    ],
    View: [
      {
        keys: ["c"],
        does: "Next camera",
        run: () => {
          const next = CAMERA_MODES.indexOf(island.camera.value) + 1;
          island.camera.value = CAMERA_MODES[next % CAMERA_MODES.length];
        },
      },
      {
        keys: ["-", "+", "="],
        shown: ["−", "+"],
        does: "Zoom the timeline out, in",
        repeats: true,
        run: (index) => zoom.magnify(index === 0 ? 1 / ZOOM_STEP : ZOOM_STEP),
      },
      { keys: ["z"], does: "Show the whole hour", run: () => zoom.reset() },
      { keys: ["f"], does: "Full screen", run: toggleFullScreen },
      { keys: ["?"], does: "List these keys", run: showHelp },
    ],
  };
}

/** Two keys that do one thing in opposite directions. */
function pair(
  back: string,
  forth: string,
  does: string,
  run: (direction: -1 | 1) => void,
): Shortcut {
  return { keys: [back, forth], does, repeats: true, run: (index) => run(index === 0 ? -1 : 1) };
}

function toggleFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else if (document.fullscreenEnabled) void document.documentElement.requestFullscreen();
}
