import "./key-help.css";
import { type Signal, useSignalEffect } from "@preact/signals";
import { X } from "lucide-preact";
import { useRef } from "preact/hooks";
import { IconButton } from "../../ui/icon-button";
import type { Shortcut } from "../../ui/shortcuts";

const KEY_CAPS: Record<string, string> = { " ": "Space", ArrowLeft: "←", ArrowRight: "→" };

interface Props {
  keys: Record<string, Shortcut[]>;
  open: Signal<boolean>;
}

export function KeyHelp({ keys, open }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useSignalEffect(() => (open.value ? dialog.current?.showModal() : dialog.current?.close()));
  const close = () => {
    open.value = false;
  };

  return (
    <dialog
      ref={dialog}
      class="key-help"
      aria-label="Keyboard shortcuts"
      closedby="any"
      onClose={close}
    >
      <header>
        <h2>Keyboard shortcuts</h2>
        <IconButton icon={X} label="Close" onClick={close} />
      </header>
      {Object.entries(keys).map(([heading, shortcuts]) => (
        <section key={heading}>
          <h3>{heading}</h3>
          <dl>
            {shortcuts.map(({ keys, shown = keys.map(keyCap), description }) => (
              <div key={description}>
                <dt>{description}</dt>
                <dd>
                  {shown.map((cap) => (
                    <kbd key={cap}>{cap}</kbd>
                  ))}
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </dialog>
  );
}

function keyCap(key: string): string {
  return KEY_CAPS[key] ?? key.replace(/\b[a-z]$/, (letter) => letter.toUpperCase());
}
