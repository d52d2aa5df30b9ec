#include "fray/host/match/lines.hpp"

namespace fray::host {

void open_answer(JsonWriter& out, std::string_view type, std::string_view id) {
  out.field("type", type);
  if (!id.empty()) out.key("id").raw(id);
}

std::string error_line(std::string_view id, const protocol::Error& error) {
  std::string line;
  JsonWriter out(line);
  out.line([&] {
    open_answer(out, "error", id);
    out.field("code", error.code());
    out.field("message", error.what());
  });
  return line;
}

void write_players(JsonWriter& out, const MatchMetadata& metadata) {
  out.array(metadata.every_seat(), [&](engine::Seat seat) {
    if (!metadata[seat].taken()) return;
    out.object([&] {
      out.field("seat", number_of(seat));
      out.field("name", metadata[seat].player.name);
    });
  });
}

void write_lobby(JsonWriter& out, const MatchMetadata& metadata, Place place) {
  write_players(out.key("players"), metadata);
  if (metadata.paused) out.field("paused", true);
  // A rematch is private, and its code would let anyone in.
  if (place && !metadata.rematch.empty()) out.field("rematch", metadata.rematch);
}

void write_clock(JsonWriter& out, const TurnClocks::Reading& clock) {
  out.field("seat", number_of(clock.seat));
  out.field("turn_ms", clock.turn.count());
  out.field("bank_ms", clock.bank.count());
  out.field("running", clock.running);
}

}  // namespace fray::host
