import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { eventually, Program, programPath, tempFolder } from "./programs";

export interface NativePlayer {
  press(...keys: string[]): Promise<unknown>;
  see(words: RegExp): Promise<unknown>;
  stop(): Promise<unknown>;
}

/** The clients must not reach the desktop or the tokens of whoever runs the tests. */
function privateEnvironment(): NodeJS.ProcessEnv {
  const home = tempFolder();
  return { PATH: process.env.PATH, LSAN_OPTIONS: process.env.LSAN_OPTIONS, LC_ALL: "C.UTF-8", HOME: home, XDG_RUNTIME_DIR: home };
}

async function output(env: NodeJS.ProcessEnv, program: string, ...words: string[]): Promise<string> {
  return (await promisify(execFile)(program, words, { env })).stdout;
}

/** The real fray-tui, in a tmux of its own. `see` reads its screen. */
export async function terminalPlayer(...flags: string[]): Promise<NativePlayer> {
  const env = privateEnvironment();
  const socket = join(tempFolder(), "tmux");
  const tmux = (...words: string[]) => output(env, "tmux", "-u", "-f", "/dev/null", "-S", socket, ...words);
  await tmux("new-session", "-d", "-x", "80", "-y", "24", programPath("fray-tui"), ...flags);
  return {
    press: (...keys) => tmux("send-keys", ...keys),
    see: (words) => eventually(() => tmux("capture-pane", "-p"), words),
    stop: () => tmux("kill-server"),
  };
}

/** The real fray-sdl, on an X server of its own. `see` reads its window's title. */
export async function windowPlayer(...flags: string[]): Promise<NativePlayer> {
  const display = new Program("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "960x600x24"]);
  const env = { ...privateEnvironment(), DISPLAY: `:${await display.nextLine()}`, SDL_VIDEODRIVER: "x11" };
  const client = new Program(programPath("fray-sdl"), ["--software", "--mute", ...flags], env);
  const onWindow = (...words: string[]) => output(env, "xdotool", "search", "--onlyvisible", "--name", "Fray", ...words);
  return {
    async press(...keys) {
      await onWindow("windowfocus", "--sync");
      await output(env, "xdotool", "key", ...keys);
    },
    see: (words) => eventually(() => onWindow("getwindowname").catch(() => `no window: ${client.log}`), words),
    async stop() {
      await client.stop();
      await display.stop("SIGTERM");
    },
  };
}
