#pragma once

#include "fray/protocol/messages.hpp"
#include "fray/view/view.hpp"

namespace fray::view {

// What a viewer is sent, as text and as a client reads it.

inline std::string state_text(const engine::Battle& battle, Viewer viewer) {
  std::string text;
  JsonWriter out(text);
  write_state(out, battle, viewer, true);
  return text;
}

// Empty if the step tells the viewer nothing.
inline std::string events_text(const engine::Battle& battle, Viewer viewer) {
  std::string text;
  JsonWriter out(text);
  if (hears(battle, viewer)) write_events(out, battle, viewer);
  return text;
}

inline protocol::State parse_state(const std::string& text) {
  return std::get<protocol::message::Snapshot>(
             protocol::parse_message(R"({"type":"snapshot","state":)" + text + '}').value())
      .state;
}

inline std::vector<protocol::Event> parse_events(const std::string& text) {
  if (text.empty()) return {};
  return std::get<protocol::message::Update>(
             protocol::parse_message(R"({"type":"update","events":)" + text + '}').value())
      .events;
}

}  // namespace fray::view
