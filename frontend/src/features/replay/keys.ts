import { CAMERA_MODES } from "../../api/constants";
import { SPEEDS } from "../../playback/playback";
import type { Shortcut } from "../../ui/shortcuts";
import { toggleDiagram } from "./diagram/toggle-diagram";
import { stepEvent, toggleHighlights } from "./panels/events/choose-event";
import { clearRange, setEndAtPlayhead } from "./panels/timeline/range";
import { ZOOM_STEP } from "./panels/timeline/zoom";
import type { Viewer } from "./viewer";

/** Every key of the replay page, under the headings of the help. */
export function replayKeys(viewer: Viewer, showHelp: () => void): Record<string, Shortcut[]> {
  const { playback, island, zoom, selection } = viewer;
  const { time, speed, skipIdle } = playback;
  const seekToShare = (share: number) => playback.seek(zoom.first + share * zoom.whole);

  return {
    Playback: [
      { keys: [" ", "k"], description: "Play or pause", run: () => playback.toggle() },
      pair("<", ">", "Slower, faster", (direction) => {
        const now = speed.value;
        const next = direction < 0 ? SPEEDS.findLast((s) => s < now) : SPEEDS.find((s) => s > now);
        speed.value = next ?? now;
      }),
      {
        keys: ["s"],
        description: "Skip idle stretches",
        run: () => {
          skipIdle.value = !skipIdle.value;
        },
      },
    ],
    "Move in time": [
      pair("ArrowLeft", "ArrowRight", "Back, forward 5 seconds", (d) =>
        playback.seek(time.value + 5 * d),
      ),
      pair("j", "l", "Back, forward 10 seconds", (d) => playback.seek(time.value + 10 * d)),
      pair(",", ".", "Previous, next frame", (d) => playback.step(d)),
      { keys: ["Home", "End"], description: "Start, end of the hour", run: seekToShare },
      {
        keys: [..."0123456789"],
        shown: ["0 – 9"],
        description: "Go to 0% to 90% of the hour",
        run: (digit) => seekToShare(digit / 10),
      },
      {
        ...pair("Shift+p", "Shift+n", "Previous, next hour", (d) => viewer.openNeighbour(d)),
        repeats: false,
      },
    ],
    Events: [
      pair("p", "n", "Previous, next event", (d) => stepEvent(playback, selection, d)),
      {
        keys: ["h"],
        description: "Watch the highlights",
        run: () => toggleHighlights(playback, selection),
      },
      {
        keys: ["Escape"],
        shown: ["Esc"],
        description: "Leave the highlights or the chosen event",
        applies: () => selection.highlight.value !== null || selection.event.value !== null,
        run: () => {
          selection.highlight.value = selection.event.value = null;
        },
      },
    ],
    Range: [
      {
        keys: ["i"],
        description: "Start the range here",
        run: () => setEndAtPlayhead(playback, 0),
      },
      { keys: ["o"], description: "End the range here", run: () => setEndAtPlayhead(playback, 1) },
      { keys: ["x"], description: "Clear the range", run: () => clearRange(playback) },
      { keys: ["b"], description: "Show it before and after", run: () => toggleDiagram(viewer) },
    ],
    ...(selection.notes.may.add && {
      Notes: [
        {
          keys: ["m"],
          description: "Add a note, or title the hour",
          run: () => {
            selection.notes.dialog.value = "new";
          },
        },
      ],
    }),
    View: [
      {
        keys: ["c"],
        description: "Next camera",
        run: () => {
          const next = CAMERA_MODES.indexOf(island.camera.value) + 1;
          island.camera.value = CAMERA_MODES[next % CAMERA_MODES.length];
        },
      },
      {
        keys: ["-", "+", "="],
        shown: ["−", "+"],
        description: "Zoom the timeline out, in",
        repeats: true,
        run: (index) => zoom.magnify(index === 0 ? 1 / ZOOM_STEP : ZOOM_STEP),
      },
      { keys: ["z"], description: "Show the whole hour", run: () => zoom.reset() },
      { keys: ["f"], description: "Full screen", run: toggleFullScreen },
      { keys: ["?"], description: "List these keys", run: showHelp },
    ],
  };
}

/** Two keys that do one thing in opposite directions. */
function pair(
  back: string,
  forth: string,
  description: string,
  run: (direction: -1 | 1) => void,
): Shortcut {
  return {
    keys: [back, forth],
    description,
    repeats: true,
    run: (index) => run(index === 0 ? -1 : 1),
  };
}

function toggleFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else if (document.fullscreenEnabled) void document.documentElement.requestFullscreen();
}
