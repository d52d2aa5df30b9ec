#include "panels.hpp"

namespace fray::terminal {
namespace {

struct Banner {
  client::Sentence headline;
  std::string detail;
};

std::optional<Banner> banner_for(const client::Match& match, const protocol::Address& server) {
  const protocol::State& state = match.state;
  if (state.status == "waiting") {
    const std::string taken = std::to_string(match.players.size()) + " of " + std::to_string(state.seats);
    return Banner{{"Match " + match.code + " has " + taken + " players. A friend joins with:", client::Tone::notice},
                  "fray-tui --connect " + server.text() + " --join " + match.code};
  }
  const protocol::Entity* mine = match.my_actor();
  const bool died = mine != nullptr && !mine->alive;
  const client::Sentence death{"You died", client::Tone::bad};
  if (state.status == "finished") {
    const std::string outcome = client::outcome_text(state.winner, state.reason.value_or(""));
    if (died && !state.winner) return Banner{death, outcome};
    return Banner{client::verdict(match), (died ? "You died. " : "") + outcome};
  }
  if (died) return Banner{death, "The battle goes on, and you may watch it."};
  return {};
}

}  // namespace

void draw_header(Area area, const client::Match& match) {
  area.write(" FRAY ", style::badge(style::accent)).write("  ").write(match.code, style::strong);
  area.write_right(' ' + client::turn_text(match) + ' ',
                   match.is_my_turn() ? style::badge(style::good) : style::notice);
  area.write("  tick " + std::to_string(match.state.tick) + (match.seat ? "" : "  watching"), style::faint);
}

void draw_banner(Area& area, const client::Match& match, const protocol::Address& server) {
  const auto banner = banner_for(match, server);
  if (!banner) return;
  const Style tone = style::of(banner->headline.tone);
  const Area inside = area.cut_top(2 + frame_rows).framed("", tone);
  inside.row(0).write_centred(banner->headline.text, style::bold(tone));
  inside.row(1).write_centred(banner->detail);
}

void draw_hints(Area area, std::initializer_list<client::KeyHelp> hints) {
  for (const auto& [keys, meaning] : hints) {
    area.write(" ").write(keys, style::accent).write(" ").write(meaning, style::faint).write(" ");
  }
}

}  // namespace fray::terminal
