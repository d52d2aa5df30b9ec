import { useLayoutEffect, useRef } from "preact/hooks";

export function useTabTitle(title: string) {
  useLayoutEffect(() => {
    document.title = `${title} · Fray`;
  }, [title]);
}

/** Takes the focus when its screen opens, so that Tab and a screen reader start from the top of what is new. */
export function Heading({ children, hidden = false }: { children: string; hidden?: boolean }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <h1 ref={heading} tabIndex={-1} class={hidden ? "visually-hidden" : undefined}>
      {children}
    </h1>
  );
}
