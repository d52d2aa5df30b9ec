#include "fray/protocol/detail/lobby_json.hpp"

namespace fray::protocol {

FRAY_READ(ClassInfo, name, title, description)
FRAY_READ(ScenarioInfo, name, title, description, seats, min_seats, late_join, classes)
FRAY_READ(Player, seat, name)
FRAY_READ(MatchInfo, match, scenario, title, status, seats, free_seats, players)

namespace message {

FRAY_READ(Ok, id, player, token, match, seat, next_seq, duplicate, scenarios, matches, text, next)
FRAY_READ(Refused, id, code, message)
FRAY_READ(Lobby, match, players, paused, rematch)
FRAY_READ(Presence, match, connected, spectators)
FRAY_READ(Clock, match, seat, turn_ms, bank_ms, running)
FRAY_READ(Chat, match, seat, name, text, team)
FRAY_READ(Displaced, match)
FRAY_READ(Playback, match, step, steps, tick, team, teams, warning)

}  // namespace message

std::optional<Notice> parse_notice(const nlohmann::json& in) {
  const auto& type = in.at("type").get_ref<const std::string&>();
  if (type == message::Lobby::type) return in.get<message::Lobby>();
  if (type == message::Presence::type) return in.get<message::Presence>();
  if (type == message::Clock::type) return in.get<message::Clock>();
  if (type == message::Chat::type) return in.get<message::Chat>();
  if (type == message::Displaced::type) return in.get<message::Displaced>();
  if (type == message::Playback::type) return in.get<message::Playback>();
  return {};
}

}  // namespace fray::protocol
