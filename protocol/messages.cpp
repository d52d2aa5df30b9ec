#include "fray/protocol/messages.hpp"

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

std::optional<Message> parse_message(std::string_view line) {
  const json in = json::parse(line);
  const auto& type = in.at("type").get_ref<const std::string&>();
  if (type == message::Update::type) return in.get<message::Update>();
  if (type == message::Ok::type) return in.get<message::Ok>();
  if (type == message::Refused::type) return in.get<message::Refused>();
  if (type == message::Snapshot::type) return in.get<message::Snapshot>();
  return parse_notice(in);
}

}  // namespace fray::protocol
