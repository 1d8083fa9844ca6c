import type { Manifest } from "../../../api/schema";
import { hourUrl } from "../../../api/urls";
import { Frame } from "../../../playback/frame";
import { Hour } from "../../../playback/hour";
import { sampleChunk } from "../../../playback/sample";
import type { Source } from "../../../playback/source";
import type { Ghost } from "../../../scene/diagram/diagram";
import { clamp } from "../../../ui/clamp";
import { hourName } from "../hour-name";
import type { GhostChoice } from "../panels/selection";

/** How much of the ghost's hour to keep loaded, in seconds of playback. */
const LOOKAHEAD = 5;

/** The hour that a ghost comes from. It is fetched like any other, so the same access rule holds. */
export class GhostHour {
  readonly #frame = new Frame();

  private constructor(readonly hour: Hour) {}

  /** Only the hours that `manifest` lists can be opened, and a clip lists no others. */
  static async open(
    manifest: Manifest,
    { agent, hour }: Pick<GhostChoice, "agent" | "hour">,
    load: (page: string) => Promise<Source>,
  ): Promise<GhostHour> {
    const listed = manifest.agents.find(
      ({ name, hours }) => name === agent && hours.includes(hour),
    );
    if (!listed || manifest.start !== undefined) {
      throw new Error(`There is no hour ${hour} of ${agent} here.`);
    }
    const source = await load(hourUrl(listed, hour));
    const { world } = source.manifest;
    if (!world) throw new Error("That hour has no recording.");
    if (world.name !== manifest.world?.name) throw new Error("That hour is in another world.");
    return new GhostHour(new Hour(source));
  }

  /** The ghost when the open hour is at `t`, or null until that has arrived. At rest, `speed` is 0. */
  at(t: number, choice: GhostChoice, speed: number): Ghost | null {
    const { duration, world } = this.hour.manifest;
    const moment = ghostMoment(t, choice, duration);
    this.hour.request(moment, moment + LOOKAHEAD * Math.max(speed, 1), false);
    const chunk = this.hour.chunkAt(moment);
    if (!chunk) return null;
    sampleChunk(chunk, moment, speed > 0, this.#frame);
    const label = hourName(this.hour.manifest);
    return { frame: this.#frame, player: world?.player ?? null, label };
  }
}

/** The moment of the ghost's own hour. Beyond either end of that, it stands still. */
export function ghostMoment(t: number, { from, at }: GhostChoice, duration: number): number {
  return clamp(from + t - at, 0, duration);
}
