#include "fray/protocol/detail/state_json.hpp"

#include "fray/protocol/messages.hpp"

namespace fray::protocol {

using nlohmann::json;

namespace {

// Parsing takes any depth, but writing recurses.
void require_shallow(const json& value, int levels_left = 64) {
  if (!value.is_structured()) return;
  if (levels_left == 0) throw std::out_of_range("a value nests too deep");
  for (const json& inner : value) require_shallow(inner, levels_left - 1);
}

void read_json_text(const json& in, const char* field, std::string& text) {
  const auto found = in.find(field);
  if (found == in.end()) return;
  require_shallow(*found);
  text = found->dump();
}

void write_json_text(json& out, const char* field, const std::string& text) {
  if (!text.empty()) out[field] = json::parse(text);
}

// The fields that a type has by its base.
void read_base(const json& /*in*/, void* /*it*/) {}
void write_base(json& /*out*/, const void* /*it*/) {}

void read_base(const json& in, Labels* labels) {
  Labels& it = *labels;
  FRAY_READ_FIELD(title)
  FRAY_READ_FIELD(description)
  read_json_text(in, "meta", it.meta);
}

void write_base(json& out, const Labels* it) {
  out = {{"title", it->title}, {"description", it->description}};
  write_json_text(out, "meta", it->meta);
}

void read_base(const json& in, Look* look) {
  Look& it = *look;
  read_base(in, static_cast<Labels*>(look));
  FRAY_READ_FIELD(glyph)
  FRAY_READ_FIELD(color)
  FRAY_READ_FIELD(sprite)
}

void write_base(json& out, const Look* it) {
  write_base(out, static_cast<const Labels*>(it));
  out.update({{"glyph", it->glyph}, {"color", it->color}, {"sprite", it->sprite}});
}

void read_base(const json& in, State* it) {
  read_base(in, static_cast<Labels*>(it));
  read_json_text(in, "pack_meta", it->pack_meta);
}

void write_base(json& out, const State* it) {
  write_base(out, static_cast<const Labels*>(it));
  write_json_text(out, "pack_meta", it->pack_meta);
}

}  // namespace

#define FRAY_WRITE_FIELD(field) out[#field] = it.field;
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FRAY_READ_AND_WRITE(Type, ...)                                       \
  void from_json(const json& in, Type& it) {                                 \
    read_base(in, &it);                                                      \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(FRAY_READ_FIELD, __VA_ARGS__))  \
  }                                                                          \
  void to_json(json& out, const Type& it) {                                  \
    write_base(out, &it);                                                    \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(FRAY_WRITE_FIELD, __VA_ARGS__)) \
  }
// NOLINTEND(bugprone-macro-parentheses)

FRAY_READ_AND_WRITE(Action, kind, dir, slot, item, actor, target, at, option, slots, aim, cells)
FRAY_READ_AND_WRITE(Factor, effect, source, name, title, by, slot, type, critical, asked, absorbed, blocked, applied,
                    hp)
FRAY_READ_AND_WRITE(Quantity, name, value, max)
FRAY_READ_AND_WRITE(Area, shape, size)
FRAY_READ_AND_WRITE(Ability, name, cost, target, range, area, price, cooldown, timing, windup, cancellable, count)
FRAY_READ_AND_WRITE(Status, name, turns, stacks, shield, harmful, trait)
FRAY_READ_AND_WRITE(Windup, slot, skill, title, fires, target, at, dir, range, area)
FRAY_READ_AND_WRITE(Option, price)
FRAY_READ_AND_WRITE(Prompt, name, shop, options)
FRAY_READ_AND_WRITE(Entity, id, type, kind, team, seat, at, size, velocity, since, count, corpse, previous, pool, hp,
                    max_hp, alive, ledger, speed, statuses, windups, ref, skills, cooldowns, active, items, stats,
                    resources, level, experience, next_level, kills, prompts)
FRAY_READ_AND_WRITE(Turn, seat, actor, actors)
FRAY_READ_AND_WRITE(Floor, at, size)
FRAY_READ_AND_WRITE(Orders, seat, queue, held, errands)
FRAY_READ_AND_WRITE(Tileset, hash, tile, terrain)
FRAY_READ_AND_WRITE(State, scenario, tileset, seats, victory, survive_ticks, tick_rate, waves, seeded, team, status,
                    tick, wave, awaits_continue, turn, winner, reason, controls, orders, map, floors, fog, visible,
                    entities, order, legal)

namespace event {

void from_json(const json& /*in*/, Started& /*it*/) {}
FRAY_READ(OfEntity, id)
FRAY_READ(WithEntity, entity)
FRAY_READ(OfSkill, id, slot, skill, title, target, at, dir)
FRAY_READ(OfItem, id, item, title, count)
FRAY_READ(OfStatus, id, status, title)
FRAY_READ(OfSeat, seat)
FRAY_READ(Dispelled, id, skill, title)
FRAY_READ(Used, id, item, title, left)
FRAY_READ(Tick, tick)
FRAY_READ(Order, ids)
FRAY_READ(Legal, actions)
FRAY_READ(Moved, id, from, to)
FRAY_READ(Flew, id, at, velocity, since)
FRAY_READ(DoorOpened, at)
FRAY_READ(Attacked, id, target, counter)
FRAY_READ(Missed, id, by)
FRAY_READ(Hp, id, effect, source, name, title, by, slot, type, critical, asked, absorbed, blocked, applied, hp, max_hp)
FRAY_READ(LevelUp, id, level)
FRAY_READ(Chose, id, prompt, title, option)
FRAY_READ(Changed, id, hp, max_hp, alive, ledger, speed, statuses, windups, skills, cooldowns, active, items, stats,
          resources, level, experience, next_level, kills, prompts)
FRAY_READ(Strip, at, tiles)
FRAY_READ(Sight, visible, terrain)
FRAY_READ(Wave, wave)
FRAY_READ(SeatChanged, seat, control)
FRAY_READ(Dequeued, seat, action, fate, message)
FRAY_READ(Halted, id, reason)
FRAY_READ(AwaitsContinue, awaits)
FRAY_READ(ScriptFailed, script)
FRAY_READ(Finished, winner, reason)

void from_json(const json& in, Custom& it) {
  FRAY_READ_FIELD(name)
  const json& data = in.at("data");
  read_json_text(in, "data", it.data);
  if (const auto text = data.find("text"); text != data.end() && text->is_string()) text->get_to(it.text);
}

}  // namespace event

namespace {

template <class... Kinds>
void append(const json& in, std::vector<std::variant<Kinds...>>& events) {
  const auto& name = in.at("event").get_ref<const std::string&>();
  std::ignore = ((name == Kinds::event && (from_json(in, std::get<Kinds>(events.emplace_back(Kinds{}))), true)) || ...);
}

}  // namespace

void append_if_known(const json& in, std::vector<Event>& events) { append(in, events); }

std::string to_json_text(const State& state) { return json(state).dump(); }

}  // namespace fray::protocol
