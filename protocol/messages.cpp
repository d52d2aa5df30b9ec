#include "fray/protocol/messages.hpp"

#include <algorithm>

#include "fray/protocol/detail/lobby_json.hpp"
#include "fray/protocol/detail/state_json.hpp"

namespace fray::protocol {

using nlohmann::json;

namespace message {

FRAY_READ(Snapshot, match, rev, players, state, paused, rematch, clock)

void from_json(const json& in, Update& it) {
  FRAY_READ_FIELD(match)
  FRAY_READ_FIELD(rev)
  FRAY_READ_FIELD(players)
  for (const json& event : in.at("events")) append_if_known(event, it.events);
}

}  // namespace message

namespace {

// Clients look entities up by halving.
message::Snapshot in_order(message::Snapshot snapshot) {
  const auto& entities = snapshot.state.entities;
  if (std::ranges::adjacent_find(entities, std::greater_equal<>(), &Entity::id) != entities.end()) {
    throw std::out_of_range("a snapshot's ids must rise");
  }
  return snapshot;
}

}  // namespace

std::optional<Message> parse_message(std::string_view line) {
  const json in = json::parse(line);
  const auto& type = in.at("type").get_ref<const std::string&>();
  if (type == message::Update::type) return in.get<message::Update>();
  if (type == message::Ok::type) return in.get<message::Ok>();
  if (type == message::Refused::type) return in.get<message::Refused>();
  if (type == message::Snapshot::type) return in_order(in.get<message::Snapshot>());
  return parse_notice(in);
}

}  // namespace fray::protocol
