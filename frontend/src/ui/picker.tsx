import "./picker.css";
import { ChevronDown } from "lucide-preact";
import { useRef } from "preact/hooks";

interface Props<T> {
  label: string;
  options: readonly T[];
  value: T;
  format(option: T): string;
  onPick(option: T): void;
}

/** The system's own menu behind a quiet label, which is only as wide as the choice made. */
export function Picker<T>({ label, options, value, format, onPick }: Props<T>) {
  const byPointer = useRef(false);
  return (
    <span class="picker">
      <span aria-hidden="true">{format(value)}</span>
      <ChevronDown size={12} />
      <select
        aria-label={label}
        title={label}
        value={format(value)}
        onPointerDown={() => {
          byPointer.current = true;
        }}
        onBlur={() => {
          byPointer.current = false;
        }}
        onChange={({ currentTarget: select }) => {
          onPick(options[select.selectedIndex]);
          // A focused menu would swallow the page's keys.
          if (byPointer.current) select.blur();
        }}
      >
        {options.map((option) => (
          <option key={format(option)}>{format(option)}</option>
        ))}
      </select>
    </span>
  );
}
