import "./worth-a-look.css";
import { Bell, BellRing, Coins, Moon, Pencil, TriangleAlert, Trophy, Wrench } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Alert } from "../../api/schema";
import { useAction } from "../../ui/async";
import { ErrorNotice } from "../../ui/error-notice";
import { formatClock } from "../../ui/format";
import { BudgetDialog } from "./budget-dialog";
import { CAN_NOTIFY, useNotifications, useNotifying } from "./notifications";
import { PAGE_SIZE, useAlerts } from "./use-alerts";

const LONGEST_LIST = 10_000;

const ICONS = {
  tool: Wrench,
  idle: Moon,
  failing: TriangleAlert,
  soul: Pencil,
  record: Trophy,
  budget: Coins,
};

export function WorthALook({ run, updates }: { run: string; updates: number }) {
  const [showsAll, setShowsAll] = useState(false);
  const [editsBudget, setEditsBudget] = useState(false);
  const { notifying, toggle } = useNotifying(run);
  const asking = useAction();
  const limit = showsAll ? LONGEST_LIST : PAGE_SIZE;
  const { alerts, error, reload } = useAlerts(run, limit, updates, notifying);
  useNotifications(run, alerts?.items, notifying);

  return (
    <>
      <section class="section-card worth-a-look" aria-labelledby="worth-a-look">
        <header>
          <h2 id="worth-a-look">Worth a look</h2>
          {alerts?.budget && (
            <button type="button" class="button" onClick={() => setEditsBudget(true)}>
              Budget…
            </button>
          )}
          {CAN_NOTIFY && (alerts?.live || notifying) && (
            <button
              type="button"
              class="button"
              aria-pressed={notifying}
              title="While this page is open"
              onClick={() => asking.run(toggle)}
            >
              {notifying ? <BellRing size={14} /> : <Bell size={14} />}
              Notify me
            </button>
          )}
        </header>
        <ErrorNotice>{asking.error ?? error}</ErrorNotice>
        {alerts && <AlertList alerts={showsAll ? alerts.items : alerts.shortlist} />}
        {alerts && alerts.total > alerts.shortlist.length && (
          <button type="button" class="button" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show fewer" : `Show all ${alerts.total.toLocaleString("en")}`}
          </button>
        )}
      </section>
      {editsBudget && alerts?.budget && (
        <BudgetDialog
          run={run}
          budget={alerts.budget}
          onSaved={reload}
          onClose={() => setEditsBudget(false)}
        />
      )}
    </>
  );
}

function AlertList({ alerts }: { alerts: Alert[] }) {
  if (!alerts.length) return <p class="definition">Nothing stands out.</p>;
  return (
    <ul>
      {alerts.map(({ id, kind, text, hour, t, url }) => {
        const Icon = ICONS[kind];
        return (
          <li key={id}>
            <a href={url}>
              <Icon size={14} />
              <span>{text}</span>
              <small>
                Hour {hour} · {formatClock(t)}
              </small>
            </a>
          </li>
        );
      })}
    </ul>
  );
}
