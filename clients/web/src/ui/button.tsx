import type { ButtonHTMLAttributes } from "preact";
import { Icon, type IconName } from "./icon";

interface ButtonProps extends Omit<ButtonHTMLAttributes, "class" | "icon"> {
  kind?: "plain" | "primary" | "danger" | "quiet";
  icon?: IconName;
  class?: string;
}

export function Button({ kind = "plain", icon, class: extra = "", children, ...rest }: ButtonProps) {
  return (
    <button type="button" class={`button button-${kind} ${extra}`} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** Shows only its icon. The label is for tooltips and screen readers. */
export function IconButton({ label, ...rest }: ButtonProps & { icon: IconName; label: string }) {
  return <Button aria-label={label} title={label} {...rest} class={`button-icon ${rest.class ?? ""}`} />;
}
