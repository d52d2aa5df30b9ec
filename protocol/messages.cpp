#include "fray/protocol/messages.hpp"

#include "fray/protocol/detail/json_fields.hpp"

using nlohmann::json;

#define FRAY_WRITE_FIELD(field) out[#field] = it.field;
#define FRAY_READ_AND_WRITE(Type, ...) \
  FRAY_READ(Type, __VA_ARGS__)         \
  void to_json(json& out, const Type& it) { NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(FRAY_WRITE_FIELD, __VA_ARGS__)) }

namespace fray::protocol {

FRAY_READ_AND_WRITE(Action, kind, dir, slot, item, actor)
FRAY_READ_AND_WRITE(Factor, effect, source, name, by, slot, asked, applied, hp)
FRAY_READ_AND_WRITE(Ability, name, title, description, cost, cancellable, active, count)
FRAY_READ_AND_WRITE(Entity, id, kind, title, glyph, color, corpse, team, seat, at, previous, size, speed, hp, max_hp,
                    alive, ledger, skills, items)
FRAY_READ_AND_WRITE(Turn, seat, actor)
FRAY_READ_AND_WRITE(State, scenario, title, seeded, seats, status, tick, turn, winner, reason, map, entities, legal)

namespace event {

void from_json(const json& /*in*/, Started& /*it*/) {}
FRAY_READ(Tick, tick)
FRAY_READ(Legal, actions)
FRAY_READ(TurnEnded, id)
FRAY_READ(Moved, id, from, to)
FRAY_READ(Attacked, id, target, counter)
FRAY_READ(Cast, id, slot, skill)
FRAY_READ(Cancelled, id, slot, skill)
FRAY_READ(Used, id, item, left)
FRAY_READ(Hp, id, effect, source, name, by, slot, asked, applied, hp, max_hp)
FRAY_READ(Settled, id)
FRAY_READ(Died, id)
FRAY_READ(Spawned, entity)
FRAY_READ(Revised, entity)
FRAY_READ(Removed, id)
FRAY_READ(Finished, winner, reason)

}  // namespace event

namespace {

template <class... Kinds>
void append_if_known(const json& in, std::vector<std::variant<Kinds...>>& events) {
  const auto& name = in.at("event").get_ref<const std::string&>();
  std::ignore = ((name == Kinds::event && (events.emplace_back(in.get<Kinds>()), true)) || ...);
}

}  // namespace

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

std::string to_json_text(const State& state) { return json(state).dump(); }

}  // namespace fray::protocol
