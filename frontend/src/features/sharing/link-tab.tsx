import { Globe, Laptop, Link2, Lock } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Visibility } from "../../api/schema";
import { useAction } from "../../ui/async";
import { ErrorNotice } from "../../ui/error-notice";
import { formatClock } from "../../ui/format";
import { AddToPost } from "../add-to-post/add-to-post";
import { hourName } from "../replay/hour-name";
import { addressOf, type Link } from "../replay/link";
import type { Viewer } from "../replay/viewer";
import { access, changeVisibility, withKey } from "./access";
import { Copyable, InfoCard } from "./fields";
import { postLinks } from "./post-links";

const THIS_COMPUTER = {
  icon: Laptop,
  title: "Only this computer can open it",
  text: "This server is yours alone. To show someone else, send them a file.",
};

const AUDIENCES = {
  private: {
    icon: Lock,
    name: "Private",
    title: "Only the run's owner and administrators can open it",
    text: "A clip shares one range and keeps the rest private.",
  },
  unlisted: {
    icon: Link2,
    name: "Unlisted",
    title: "Anyone with the link can open it",
    text: "It opens the whole run: every hour, transcript and file.",
  },
  public: {
    icon: Globe,
    name: "Public",
    title: "Anyone can open it",
    text: "The whole run is listed in this server's library.",
  },
};

/** `children` are the other ways to share. */
export function LinkTab({ viewer, children }: { viewer: Viewer; children: ComponentChildren }) {
  const { manifest, link } = viewer;
  const { personal } = access.value;
  return (
    <div class="share-column">
      <Copyable what="link" text={withKey(addressOf(manifest.url, link).href)} main />
      <ul class="share-chips" aria-label="What the link opens">
        {[hourName(manifest), ...describe(link, !!manifest.world)].map((part) => (
          <li key={part} class="chip">
            <span>{part}</span>
          </li>
        ))}
      </ul>
      {personal ? <InfoCard {...THIS_COMPUTER} /> : <Audience run={manifest.run.name} />}
      {children}
      <AddToPost links={postLinks(viewer)} />
    </div>
  );
}

/** A change needs its button pressed, so that an arrow key never publishes a run. */
function Audience({ run }: { run: string }) {
  const { may_manage, visibility } = access.value;
  const [chosen, setChosen] = useState(visibility);
  const attempt = useAction();
  return (
    <form aria-live="polite" onSubmit={attempt.onSubmit(() => changeVisibility(run, chosen))}>
      <InfoCard {...AUDIENCES[visibility]}>
        {may_manage && (
          <select
            aria-label="Who can open this run"
            value={chosen}
            onChange={(event) => setChosen(event.currentTarget.value as Visibility)}
          >
            {Object.entries(AUDIENCES).map(([value, { name }]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        )}
        {chosen !== visibility && (
          <div class="notice">
            <p>
              {AUDIENCES[chosen].title} after this change. {AUDIENCES[chosen].text}
              {visibility === "unlisted" &&
                chosen === "private" &&
                " Links you have sent will stop working."}
            </p>
            <button type="submit" class="button" aria-busy={attempt.busy}>
              Make the run {chosen}
            </button>
          </div>
        )}
      </InfoCard>
      <ErrorNotice>{attempt.error}</ErrorNotice>
    </form>
  );
}

function describe(link: Link, hasWorld: boolean): string[] {
  const { t, loop, speed, camera, pose, entry, alsoOpen, event, entity, file, line } = link;
  const open = alsoOpen.length + Number(entry !== null);
  return [
    `At ${formatClock(t ?? 0, 1)}`,
    loop && `Loops ${formatClock(loop[0])} – ${formatClock(loop[1])}`,
    speed !== 1 && `Speed: ${speed}×`,
    hasWorld && `Camera: ${camera}${pose ? ", as you placed it" : ""}`,
    link.together && "Every agent’s transcript",
    open > 0 && (open === 1 ? "The open entry" : `${open} open entries`),
    event !== null && "The chosen event",
    entity !== null && "The inspected object",
    link.diagram !== null && "The before-and-after figure",
    link.ghost !== null && "The ghost",
    file !== null && (line === null ? file : `${file}, line ${line}`),
    file !== null && link.fileView === "changes" && "Its changes",
  ].filter((part) => typeof part === "string");
}
