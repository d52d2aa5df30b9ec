import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./button";
import { Toasts } from "./toast";

interface DialogProps {
  title: string;
  /** Without it, the dialog cannot be dismissed. */
  onClose?: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. Keys pressed in it do not reach the page behind. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("[data-first-focus]")?.focus();
    // Closing gives the focus back to where it was.
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class="dialog"
      aria-labelledby={heading}
      onKeyDown={(event) => {
        event.stopPropagation();
        if (event.key === "Escape" && !onClose) event.preventDefault();
      }}
      onCancel={(event) => {
        event.preventDefault();
        onClose?.();
      }}
      onPointerDown={(event) => {
        if (event.target === dialog.current) onClose?.();
      }}
    >
      <div class="dialog-body stack">
        <h2 id={heading}>{title}</h2>
        {children}
        {onClose && <IconButton class="dialog-close" kind="quiet" icon="close" label="Close" onClick={onClose} />}
      </div>
      {/* A modal dialog covers the page's own toasts, and hides them from screen readers. */}
      <Toasts />
    </dialog>
  );
}
