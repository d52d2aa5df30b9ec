#include "fray/host/match/lines.hpp"

#include <algorithm>

namespace fray::host {
namespace {

bool is_expected(const SeatHolder& seat) {
  return !seat.taken() && seat.plan == SeatHolder::Plan::player && !seat.reserved_name.empty();
}

void write_player(JsonWriter& out, engine::Seat seat, const std::string& name) {
  out.object([&] {
    out.field("seat", number_of(seat));
    out.field("name", name);
  });
}

}  // namespace

void open_answer(JsonWriter& out, std::string_view type, std::string_view id) {
  out.key("type").word(type);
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
    if (metadata[seat].taken()) write_player(out, seat, metadata[seat].player.name);
  });
}

void write_lobby(JsonWriter& out, const MatchMetadata& metadata, Place place) {
  write_players(out.key("players"), metadata);
  if (metadata.paused) out.field("paused", true);
  // A rematch is private, and its code would let anyone in.
  if (place && !metadata.rematch.empty()) out.field("rematch", metadata.rematch);
  if (place && std::ranges::any_of(metadata.seats, &SeatHolder::asked_for_rematch)) {
    out.key("rematch_seats").array(metadata.every_seat(), [&](engine::Seat seat) {
      if (metadata[seat].asked_for_rematch) out.value(number_of(seat));
    });
  }
  if (std::ranges::none_of(metadata.seats, is_expected)) return;
  out.key("expected").array(metadata.every_seat(), [&](engine::Seat seat) {
    if (is_expected(metadata[seat])) write_player(out, seat, metadata[seat].reserved_name);
  });
}

void write_clock(JsonWriter& out, const TurnClocks::Reading& clock) {
  out.field("seat", number_of(clock.seat));
  out.field("turn_ms", clock.turn.count());
  out.field("bank_ms", clock.bank.count());
  out.field("running", clock.running);
}

}  // namespace fray::host
