import "./picker.css";
import { ChevronDown } from "lucide-preact";

interface Props<T> {
  label: string;
  options: readonly T[];
  value: T;
  format(option: T): string;
  onPick(option: T): void;
}

/** The system's own menu behind a quiet label, which is only as wide as the choice made. */
export function Picker<T>({ label, options, value, format, onPick }: Props<T>) {
  return (
    <span class="picker">
      <span aria-hidden="true">{format(value)}</span>
      <ChevronDown size={12} />
      <select
        aria-label={label}
        title={label}
        value={format(value)}
        onChange={({ currentTarget }) => onPick(options[currentTarget.selectedIndex])}
      >
        {options.map((option) => (
          <option key={format(option)}>{format(option)}</option>
        ))}
      </select>
    </span>
  );
}
