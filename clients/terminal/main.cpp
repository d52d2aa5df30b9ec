#include <algorithm>
#include <iostream>

#include "fray/client/ui/flags.hpp"
#include "fray/support/text.hpp"
#include "screen.hpp"

namespace {

using namespace std::chrono_literals;
namespace ui = fray::client::ui;

constexpr int could_not_run = 2;
// The keyboard is what the loop waits on, so this is how late news from the server can be.
constexpr auto idle_wait = 25ms;
constexpr auto answer_wait = 1ms;

void play(const ui::Settings& settings) {
  // First, so that a program that cannot draw takes no seat.
  fray::terminal::Terminal terminal;
  ui::App app(settings);
  for (bool pressed = true; !app.has_quit();) {
    if (app.poll() || pressed || (app.is_moving() && !app.awaits_answer())) {
      terminal.begin_frame();
      draw_screen(fray::terminal::Area(terminal), app);
      terminal.end_frame();
    }
    if (std::ranges::count(app.take_cues(), ui::Cue::Kind::call, &ui::Cue::kind) > 0) terminal.ring();
    if (const auto text = app.take_copied()) terminal.copy_to_clipboard(*text);
    const auto key = terminal.read_key(app.awaits_answer() || app.awaits_preview() ? answer_wait : idle_wait);
    pressed = key.has_value();
    if (key) app.press(*key);
  }
}

int run(int argc, char** argv) {
  ui::Settings settings;
  CLI::App flags("Play Fray in a terminal.", "fray-tui");
  flags.set_version_flag("--version", FRAY_VERSION);
  ui::add_flags(flags, settings);
  try {
    flags.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return flags.exit(error) == 0 ? 0 : could_not_run;
  }
  play(settings);
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << fray::printable(error.what()) << '\n';
    return could_not_run;
  }
}
