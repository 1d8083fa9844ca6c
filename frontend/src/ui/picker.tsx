import "./picker.css";
import { ChevronDown } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props<T> {
  label: string;
  options: readonly T[];
  value: T;
  format(option: T): string;
  onPick(option: T): void;
}

/** A native menu behind a label that is only as wide as the chosen option. */
export function Picker<T>({ label, options, value, format, onPick }: Props<T>) {
  const select = useRef<HTMLSelectElement>(null);
  // By index rather than by text, which two options may share.
  useLayoutEffect(() => {
    if (select.current) select.current.selectedIndex = options.indexOf(value);
  });
  return (
    <span class="picker">
      <span aria-hidden="true">{format(value)}</span>
      <ChevronDown size={12} />
      <select
        aria-label={label}
        title={label}
        ref={select}
        onChange={({ currentTarget }) => onPick(options[currentTarget.selectedIndex])}
      >
        {options.map((option, index) => (
          <option key={index}>{format(option)}</option>
        ))}
      </select>
    </span>
  );
}
