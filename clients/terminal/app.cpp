#include "app.hpp"

#include "fray/client/tokens.hpp"
#include "match_screen.hpp"
#include "menu_screen.hpp"

namespace fray::terminal {
namespace {

using namespace std::chrono_literals;

constexpr int least_columns = 60;
constexpr int least_rows = 16;
// The keyboard is what the loop waits on, so this is how late news from the server can be.
constexpr auto idle_wait = 20ms;
constexpr auto answer_wait = 1ms;

// Returns whether this player can come back after quitting.
bool greet(client::Client& client, const Options& options) {
  if (options.name) return client::sign_in(client, *options.name, client::token_folder());
  client.hello("Guest");
  return false;
}

Next open_first(client::Client& client, const Options& options) {
  if (options.join) client.join(*options.join);
  if (options.create) client.join(client.create(*options.create));
  if (options.spectate) client.spectate(*options.spectate);
  return client.match().code.empty() ? Next::menu : Next::match;
}

void draw(Terminal& terminal, const Screen& screen, client::Link link) {
  terminal.begin_frame();
  const Area whole(terminal);
  if (whole.width() < least_columns || whole.height() < least_rows) {
    whole.row(whole.height() / 2).write_centred("Enlarge the window.", style::notice);
  } else {
    screen.draw(whole);
  }
  if (link == client::Link::reconnecting) whole.row(0).write_centred(" Reconnecting… ", style::notice);
  terminal.end_frame();
}

Next show(Screen& screen, Terminal& terminal, client::Client& client) {
  for (bool changed = true;;) {
    if (client.poll() || changed) draw(terminal, screen, client.link());
    const auto pressed = terminal.read_key(client.unanswered_commands() > 0 ? answer_wait : idle_wait);
    changed = pressed.has_value();
    if (!pressed || pressed == no_key) continue;
    if (const Next next = screen.press(*pressed); next != Next::stay) return next;
  }
}

}  // namespace

void play(const Options& options) {
  client::Client client(protocol::parse_address(options.connect), options.link);
  const bool can_return = greet(client, options);
  // Before any join, so that a program that cannot draw takes no seat.
  Terminal terminal;
  for (Next next = open_first(client, options); next != Next::quit;) {
    if (next == Next::menu) {
      MenuScreen menu(client);
      next = show(menu, terminal, client);
    } else {
      MatchScreen match(client, can_return);
      next = show(match, terminal, client);
    }
  }
}

}  // namespace fray::terminal
