export function CsvLink({ href, table, named }: { href: string; table: string; named?: boolean }) {
  return (
    <a class="quiet-link" href={href} download aria-label={`${table} CSV`}>
      {named && table} CSV
    </a>
  );
}

export function Unpriced({ models, pricesUrl }: { models: string[]; pricesUrl: string }) {
  if (models.length === 0) return null;
  return (
    <p class="notice">
      <span>
        Cost leaves out models that have no price:{" "}
        {models.map((model) => model || "an unnamed model").join(", ")}.{" "}
        <a href={pricesUrl}>Enter prices</a>
      </span>
    </p>
  );
}
