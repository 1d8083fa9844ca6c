import "./hour-range.css";
import { currentAddress } from "../../ui/address";

/** The range in the address, such as `11-30`. It is blank for every hour. */
export function chosenHours(): string {
  return new URLSearchParams(location.search).get("hours")?.trim() ?? "";
}

function show(hours: string): void {
  const address = currentAddress();
  if (hours === "-") address.searchParams.delete("hours");
  else address.searchParams.set("hours", hours);
  location.assign(address);
}

function onSubmit(event: SubmitEvent): void {
  event.preventDefault();
  const fields = new FormData(event.target as HTMLFormElement);
  const ends = fields.getAll("end").map((end) => end && Number(end));
  if (!ends.includes("")) ends.sort((a, b) => Number(a) - Number(b));
  show(ends.join("-"));
}

export function HourRange() {
  const [first, last = first] = chosenHours().split(/[-–]/);
  const end = (label: string, value: string) => (
    <input
      type="number"
      name="end"
      min={0}
      max={999_999_999}
      defaultValue={value}
      placeholder={label.toLowerCase()}
      aria-label={`${label} hour`}
    />
  );
  return (
    <form class="hour-range" aria-label="Range of hours" onSubmit={onSubmit}>
      Hours {end("First", first)} to {end("Last", last)}
      <button type="submit" class="button">
        Apply
      </button>
      {chosenHours() && (
        <button type="button" class="button" onClick={() => show("-")}>
          All hours
        </button>
      )}
    </form>
  );
}
