#include "terminal.hpp"

#include <algorithm>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <tuple>

#include <langinfo.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include "palette.hpp"

#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <curses.h>

namespace fray::terminal {
namespace {

namespace key = client::key;
using client::Key;

constexpr int escape_delay_ms = 50;
constexpr std::array fatal_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT, SIGSEGV, SIGBUS, SIGFPE};

struct NamedKey {
  int code;
  Key meaning;
  // What the numpad sends for it in application mode, which few terminfo entries list.
  const char* numpad = nullptr;
};

constexpr std::array named_keys{
    NamedKey{KEY_END, key::end, "\033Oq"},
    NamedKey{KEY_DOWN, key::down, "\033Or"},
    NamedKey{KEY_NPAGE, key::page_down, "\033Os"},
    NamedKey{KEY_LEFT, key::left, "\033Ot"},
    NamedKey{KEY_B2, key::centre, "\033Ou"},
    NamedKey{KEY_RIGHT, key::right, "\033Ov"},
    NamedKey{KEY_HOME, key::home, "\033Ow"},
    NamedKey{KEY_UP, key::up, "\033Ox"},
    NamedKey{KEY_PPAGE, key::page_up, "\033Oy"},
    NamedKey{KEY_ENTER, key::enter, "\033OM"},
    NamedKey{KEY_BEG, key::centre},
    NamedKey{KEY_A1, key::home},
    NamedKey{KEY_A3, key::page_up},
    NamedKey{KEY_C1, key::end},
    NamedKey{KEY_C3, key::page_down},
    NamedKey{KEY_BACKSPACE, key::backspace},
};

// Made ready beforehand, because a signal handler may not call ncurses.
termios shell_mode;
std::string shell_sequence;

void restore_and_die(int signal) {
  std::ignore = write(STDOUT_FILENO, shell_sequence.data(), shell_sequence.size());
  tcsetattr(STDIN_FILENO, TCSANOW, &shell_mode);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void restore_on_signals() {
  for (const char* name : {"sgr0", "cnorm", "rmkx", "rmcup"}) {
    if (const char* sequence = tigetstr(name)) shell_sequence += sequence;
  }
  for (const int signal : fatal_signals) std::signal(signal, restore_and_die);
}

// A terminal whose locale was never set, as in a container, almost always shows UTF-8 all the same.
void use_utf8() {
  std::setlocale(LC_CTYPE, "");
  if (std::string_view(nl_langinfo(CODESET)) != "UTF-8") std::setlocale(LC_CTYPE, "C.UTF-8");
}

// Pair N + 1 is colour N on the terminal's own background.
int start_colors() {
  const char* no_color = std::getenv("NO_COLOR");
  if ((no_color != nullptr && *no_color != '\0') || !has_colors()) return 0;
  start_color();
  const short background = use_default_colors() == OK ? -1 : COLOR_BLACK;
  const int colors = COLORS == 256 && COLOR_PAIRS > 256 ? 256 : 8;
  for (short color = 0; color < static_cast<short>(colors); ++color) {
    init_pair(static_cast<short>(color + 1), color, background);
  }
  return colors;
}

std::string base64_of(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t first = 0; first < bytes.size(); first += 3) {
    const std::string_view group = bytes.substr(first, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i)
      bits = (bits << 8U) | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? digits[(bits >> (18 - (6 * i))) & 0x3fU] : '=';
  }
  return text;
}

bool has_hung_up() {
  pollfd input{.fd = STDIN_FILENO};
  return poll(&input, 1, 0) > 0;
}

}  // namespace

Terminal::Terminal() {
  if (tcgetattr(STDIN_FILENO, &shell_mode) != 0 || isatty(STDOUT_FILENO) == 0) {
    throw std::runtime_error("This program needs a terminal for its input and output.");
  }
  use_utf8();
  const bool known = newterm(nullptr, stdout, stdin) != nullptr;
  if (!known || tigetstr("cup") == nullptr) {
    if (known) endwin();
    throw std::runtime_error("Cannot draw on this kind of terminal; set TERM, for example to xterm-256color.");
  }
  restore_on_signals();
  cbreak();
  noecho();
  keypad(stdscr, true);
  set_escdelay(escape_delay_ms);
  curs_set(0);
  for (const NamedKey& named : named_keys) {
    if (named.numpad != nullptr) define_key(named.numpad, named.code);
  }
  colors_ = start_colors();
}

Terminal::~Terminal() {
  endwin();
  for (const int signal : fatal_signals) std::signal(signal, SIG_DFL);
}

std::optional<Key> Terminal::read_key(std::chrono::milliseconds timeout) {
  wtimeout(stdscr, static_cast<int>(timeout.count()));
  wint_t code = 0;
  const int kind = wget_wch(stdscr, &code);
  if (kind == ERR) {
    if (has_hung_up()) throw std::runtime_error("The terminal has closed.");
    return {};
  }
  if (kind != KEY_CODE_YES) return code == 0x7f ? key::backspace : static_cast<Key>(code);
  const auto named = std::ranges::find(named_keys, static_cast<int>(code), &NamedKey::code);
  return named == named_keys.end() ? no_key : named->meaning;
}

int Terminal::width() const { return COLS; }
int Terminal::height() const { return LINES; }
void Terminal::begin_frame() { werase(stdscr); }
void Terminal::end_frame() { wrefresh(stdscr); }

void Terminal::ring() { beep(); }

void Terminal::copy_to_clipboard(std::string_view text) {
  const std::string sequence = "\033]52;c;" + base64_of(text) + '\a';
  std::ignore = write(STDOUT_FILENO, sequence.data(), sequence.size());
}

void Terminal::put(int x, int y, std::wstring_view text, Style style) const {
  attr_t attributes = A_NORMAL;
  if (style.bold) attributes |= A_BOLD;
  if (style.reverse) attributes |= A_REVERSE;
  // With the full palette, a faint style's grey is faint enough.
  if (style.dim && colors_ < 256) attributes |= A_DIM;
  int pair = 0;
  if (style.color && colors_ > 0) {
    pair = 1 + (colors_ == 256 ? nearest_of_256(*style.color) : nearest_of_8(*style.color));
  }
  if (style.tint && colors_ == 256 && !style.reverse) {
    const int tinted = alloc_pair(nearest_of_256(style.color.value_or(0xd7d7d7)), *style.tint);
    if (tinted > 0) pair = tinted;
  }
  wattr_set(stdscr, attributes, static_cast<short>(pair), nullptr);
  if (!text.empty()) mvwaddnwstr(stdscr, y, x, text.data(), static_cast<int>(text.size()));
}

}  // namespace fray::terminal
