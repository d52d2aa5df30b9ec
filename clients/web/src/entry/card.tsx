import "./entry.css";
import type { ComponentChildren } from "preact";
import { Heading, useTabTitle } from "../app/heading";
import { Diorama } from "../lobby/diorama";
import { Wordmark } from "../lobby/wordmark";

/** A screen that asks or tells one thing. */
export function Card({ title, picture = "fray", children }: { title: string; picture?: string; children: ComponentChildren }) {
  useTabTitle(title);
  return (
    <main class="entry">
      <div class="entry-art">
        <Wordmark />
        <Diorama name={picture} pieces={5} />
      </div>
      <div class="panel stack">
        <Heading>{title}</Heading>
        {children}
      </div>
    </main>
  );
}
