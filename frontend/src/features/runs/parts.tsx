import { formatCount } from "../../ui/format";

export function CsvLink({ href, table, named }: { href: string; table: string; named?: boolean }) {
  return (
    <a class="small-link" href={href} download aria-label={`${table} CSV`}>
      {named && table} CSV
    </a>
  );
}

export function Unpriced({ tokens, pricesUrl }: { tokens: string; pricesUrl: string }) {
  if (!tokens) return null;
  return (
    <p class="notice">
      <span>
        Cost leaves out what has no price: {tokens}. <a href={pricesUrl}>Enter prices</a>
      </span>
    </p>
  );
}

export function MissingSubagents({ count }: { count: number }) {
  if (!count) return null;
  return (
    <p class="notice">
      Cost and subagents’ figures leave out {formatCount(count, "subagent")} with no imported log.
    </p>
  );
}
