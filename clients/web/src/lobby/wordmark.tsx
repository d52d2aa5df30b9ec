export function Wordmark() {
  return (
    <svg class="wordmark" viewBox="0 0 132 44" role="img" aria-label="Fray">
      <path d="M2 2h28l-5 8H12v8h13l-5 8h-8v10L2 43z" />
      <path d="M33 2h18l9 8v8l-6 6 9 17-11-3-7-13h-3v11l-9 5zm9 8v8h6l3-4-3-4z" />
      <path d="M64 41 77 2h8l15 39-10-3-3-7H76l-2 7zm14-18h6l-3-10z" />
      <path d="M93 2h11l7 14 8-14h11l-14 23v11l-9 7V25z" />
    </svg>
  );
}
