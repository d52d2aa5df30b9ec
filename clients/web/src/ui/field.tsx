import type { InputHTMLAttributes } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface TextFieldProps extends Omit<InputHTMLAttributes, "value"> {
  label: string;
  value: string;
  onValue: (value: string) => void;
  takesFocus?: boolean;
}

export function TextField({ label, onValue, takesFocus = false, ...rest }: TextFieldProps) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (takesFocus) input.current?.focus();
  }, [takesFocus]);
  return (
    <label class="field">
      <span>{label}</span>
      <input ref={input} class="input" onInput={(event) => onValue(event.currentTarget.value)} {...rest} />
    </label>
  );
}

interface SelectProps<Value> {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, text: string])[];
  onValue: (value: Value) => void;
  hidesLabel?: boolean;
}

export function Select<Value extends string | number>({ label, value, options, onValue, hidesLabel }: SelectProps<Value>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={hidesLabel ? "visually-hidden" : undefined}>
        {label}
      </label>
      <select id={id} class="input" value={value} onChange={(event) => onValue(options[event.currentTarget.selectedIndex]?.[0] ?? value)}>
        {options.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Checkbox({ label, value, onValue }: { label: string; value: boolean; onValue: (value: boolean) => void }) {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={value} onChange={(event) => onValue(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** For chat and notes. The server takes 1,024 bytes, and one of these is at most three. */
export const mostLetters = 340;
