import { useMemo, useRef } from "preact/hooks";
import { encode } from "uqr";
import { isOnlyForThisMachine } from "../app/links";
import { attempt, Button, toast } from "../ui";

function QrCode({ text }: { text: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(text, { ecc: "M", border: 4 });
    return { size, path: data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ""))).join("") };
  }, [text]);
  return (
    <svg class="share-qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="The link as a QR code">
      <path d={path} />
    </svg>
  );
}

/** A link to copy, share or scan. */
export function Share({ label, link }: { label: string; link: string }) {
  const field = useRef<HTMLInputElement>(null);
  const copy = async () => {
    field.current?.select();
    if (isSecureContext) await navigator.clipboard.writeText(link);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- a page on plain HTTP has no other way
    else if (!document.execCommand("copy")) throw new Error("the link is selected; copy it yourself");
    toast("Link copied.");
  };
  // It also fails when the player closes the browser's sheet, which needs no message.
  const share = () => void navigator.share({ title: "Fray", url: link }).catch(() => undefined);
  return (
    <div class="share">
      <QrCode text={link} />
      <div class="stack">
        <label class="field">
          <span>{label}</span>
          <input ref={field} class="input" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
        </label>
        <div class="button-row">
          <Button kind="primary" icon="copy" onClick={() => attempt(copy())} data-first-focus>
            Copy link
          </Button>
          {"share" in navigator && (
            <Button icon="share" onClick={share}>
              Share
            </Button>
          )}
        </div>
        {isOnlyForThisMachine(link) && (
          <p class="dim small">
            This link works only on this machine. For others, run <code>fray serve</code> with{" "}
            <code>--listen 0.0.0.0:{location.port}</code> and open the address in its log.
          </p>
        )}
      </div>
    </div>
  );
}
