#pragma once

#include <string>
#include <string_view>

#include "fray/host/match/peer.hpp"
#include "fray/host/match/turn_clocks.hpp"

// The lines that a server sends. `id` is a request's id as JSON, or empty.
namespace fray::host {

void open_answer(JsonWriter& out, std::string_view type, std::string_view id);

std::string ok_line(std::string_view id, auto&& write_fields) {
  std::string line;
  JsonWriter out(line);
  out.line([&] {
    open_answer(out, "ok", id);
    write_fields(out);
  });
  return line;
}

inline std::string ok_line(std::string_view id) {
  return ok_line(id, [](JsonWriter& /*out*/) {});
}

std::string error_line(std::string_view id, const protocol::Error& error);

void append_match_line(std::string& lines, std::string_view type, std::string_view match, auto&& write_fields) {
  JsonWriter out(lines);
  out.line([&] {
    out.key("type").word(type);
    out.field("match", match);
    write_fields(out);
  });
}

std::string match_line(std::string_view type, std::string_view match, auto&& write_fields) {
  std::string line;
  append_match_line(line, type, match, write_fields);
  return line;
}

inline std::string displaced_line(std::string_view match) {
  return match_line("displaced", match, [](JsonWriter& /*out*/) {});
}

// As an array.
void write_players(JsonWriter& out, const MatchMetadata& metadata);
// These two write fields into an open object.
void write_lobby(JsonWriter& out, const MatchMetadata& metadata, Place place);
void write_clock(JsonWriter& out, const TurnClocks::Reading& clock);

}  // namespace fray::host
