import { useLayoutEffect, useRef } from "preact/hooks";

const tab = { title: "", count: 0 };

function changeTab(change: Partial<typeof tab>) {
  const { title, count } = Object.assign(tab, change);
  document.title = `${count ? `(${count}) ` : ""}${title && `${title} · `}Fray`;
}

export function useTabTitle(title: string) {
  useLayoutEffect(() => changeTab({ title }), [title]);
}

/** Puts a number before the tab's title, whatever the screen. */
export function useTabCount(count: number) {
  useLayoutEffect(() => changeTab({ count }), [count]);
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
