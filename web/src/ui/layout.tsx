import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./controls";

interface Framed {
  title: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Page({ title, lead, actions, wide, children }: Framed & { lead?: ComponentChildren; wide?: boolean }) {
  return (
    <div class={wide ? "page wide" : "page"}>
      <div class="page-head">
        <div>
          <h1>{title}</h1>
          {lead && <p>{lead}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

export function Panel({ title, actions, children }: Partial<Framed>) {
  return (
    <section class="panel" aria-label={title}>
      {(title ?? actions) && (
        <div class="panel-head">
          {title && <h2>{title}</h2>}
          {actions && <div class="row">{actions}</div>}
        </div>
      )}
      {children}
    </section>
  );
}

/** Says what would be here, and shows the way in. */
export function Empty({ icon: Icon, title, actions, children }: Framed & { icon: LucideIcon }) {
  return (
    <div class="empty">
      <span class="empty-card">
        <Icon size={26} />
      </span>
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}

/** Modal, and open for as long as it is rendered. */
export function Dialog({ title, actions, wide, onClose, children }: Framed & { wide?: boolean; onClose: () => void }) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close(); // which gives the focus back
  }, []);
  return (
    <dialog ref={element} class={wide ? "dialog wide" : "dialog"} aria-label={title} onCancel={onClose}>
      <div class="panel-head">
        <h2>{title}</h2>
        <Button kind="quiet" icon={X} label="Close" onClick={onClose} />
      </div>
      {children}
      {actions && <div class="actions">{actions}</div>}
    </dialog>
  );
}
