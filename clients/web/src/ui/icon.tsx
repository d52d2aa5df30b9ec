// Strokes on a grid of 24 by 24.
const paths = {
  back: "M15 5l-7 7 7 7",
  bell: "M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zM10 20h4",
  bot: "M5 9h14v10H5zM12 9V5M9 13v2M15 13v2M2 13v2M22 13v2",
  chat: "M4 5h16v11h-9l-4 4v-4H4z",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  exit: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  eye: "M2 12q10-13 20 0q-10 13-20 0zM12 10a2 2 0 1 0 0 4a2 2 0 1 0 0-4",
  flag: "M6 21V4h12l-3 4 3 4H6",
  fork: "M12 21v-7L6 8V3M12 14l6-6V3",
  link: "M9 15l6-6M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1",
  menu: "M4 6h16M4 12h16M4 18h16",
  next: "M6 6l9 6-9 6zM18 6v12",
  pause: "M8 5v14M16 5v14",
  person: "M12 4a4 4 0 1 0 0 8a4 4 0 1 0 0-8M4 21q1-6 8-6t8 6",
  phone: "M7 3h10v18H7zM11 18h2",
  play: "M7 5l12 7-12 7z",
  plus: "M12 5v14M5 12h14",
  previous: "M18 6l-9 6 9 6zM6 6v12",
  repeat: "M20 12a8 8 0 1 1-3-6.2M18 2v5h-5",
  send: "M4 12h15M13 6l6 6-6 6",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  swords: "M4 4l16 16M20 4L4 20M14 19l5-5M10 19l-5-5",
  warning: "M12 3l10 18H2zM12 10v4M12 17.5v.1",
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
