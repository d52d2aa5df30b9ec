import "./chat.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useChanges } from "../app/observable";
import { Checkbox, dateText, Dialog, IconButton, mostLetters, useOneAtATime } from "../ui";
import type { ChatLog } from "./log";

export function Chat({ log }: { log: ChatLog }) {
  useChanges(log);
  const [text, setText] = useState("");
  const [toTeam, setToTeam] = useState(false);
  const run = useOneAtATime();
  const list = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  const { match } = log;

  useLayoutEffect(() => {
    const view = list.current;
    if (!view) return;
    const observer = new ResizeObserver(() => {
      log.setInSight(view, view.clientHeight > 0);
      if (isAtEnd.current) view.scrollTop = view.scrollHeight;
    });
    observer.observe(view);
    return () => {
      observer.disconnect();
      log.setInSight(view, false);
    };
  }, [log]);
  useLayoutEffect(() => {
    if (list.current && isAtEnd.current) list.current.scrollTop = list.current.scrollHeight;
  }, [log.lines]);

  const send = async () => {
    if (!text.trim()) return;
    isAtEnd.current = true;
    setText("");
    try {
      await match.chat(text, { team: toTeam });
    } catch (error) {
      setText((typed) => typed || text);
      throw error;
    }
  };

  return (
    <div
      class="chat"
      onKeyDown={(event) => {
        event.stopPropagation();
        // Gives the keys back to the match.
        if (event.key === "Escape" && event.target instanceof HTMLElement) event.target.blur();
      }}
    >
      <div
        ref={list}
        class="chat-lines"
        role="log"
        aria-label="Chat"
        tabIndex={0}
        onScroll={({ currentTarget: view }) => (isAtEnd.current = view.scrollHeight - view.scrollTop - view.clientHeight < 8)}
      >
        {log.lines.length === 0 && <p class="dim small">Nobody has said anything yet.</p>}
        {log.lines.map((line) => (
          <p key={line}>
            <bdi class="chat-name">{line.name}</bdi>
            {line.team && <span class="dim small"> (team)</span>}
            {line.seat === undefined && <span class="dim small"> (watching)</span>}: <bdi>{line.text}</bdi>
            {line.time && <time class="chat-time dim" dateTime={line.time}>{` ${dateText(line.time)}`}</time>}
          </p>
        ))}
      </div>
      <form
        class="chat-form"
        onSubmit={(event) => {
          event.preventDefault();
          run(send);
        }}
      >
        <input
          class="input"
          aria-label="Message"
          placeholder="Say something"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          maxLength={mostLetters}
          autocomplete="off"
          enterkeyhint="send"
          data-first-focus
        />
        {match.seat !== undefined && match.state.seats > 2 && <Checkbox label="Team" value={toTeam} onValue={setToTeam} />}
        <IconButton type="submit" icon="send" label="Send" />
      </form>
    </div>
  );
}

/** For screens without room for the chat itself. */
export function ChatButton({ log }: { log: ChatLog }) {
  useChanges(log);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton
        icon="chat"
        label={log.unread ? `Chat, ${log.unread} unread` : "Chat"}
        hidden={log.isOnPage}
        onClick={() => setOpen(true)}
      >
        {log.unread > 0 && <span class="button-count">{Math.min(log.unread, 99)}</span>}
      </IconButton>
      {isOpen && (
        <Dialog title="Chat" onClose={() => setOpen(false)}>
          <Chat log={log} />
        </Dialog>
      )}
    </>
  );
}
