#include "fray/replay/inputs.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "fray/protocol/request_reading.hpp"
#include "fray/replay/skill_names.hpp"
#include "fray/support/text.hpp"
#include "fray/view/actions.hpp"

namespace fray::replay {
namespace {

using nlohmann::json;

// Each input's fields, listed once for reading and for writing. One that has its default value is left out.
void list(auto& field, engine::Start& it) { field("absent", it.absent); }
void list(auto& field, engine::Advance& it) { field("ticks", it.ticks); }
void list(auto& field, engine::Timeout& it) { field("seat", it.seat); }
void list(auto& field, engine::Resign& it) { field("seat", it.seat); }
void list(auto& field, engine::End& it) { field("winner", it.winner); }

void list(auto& field, engine::Command& it) {
  field("seat", it.seat);
  field("action", it.action);
  field("queue", it.queue);
  field("bot", it.by_bot);
}

void list(auto& field, engine::Enter& it) {
  field("seat", it.seat);
  field("class", it.actor_class);
}

void list(auto& field, engine::Control& it) {
  field("seat", it.seat);
  field("bot", it.bot);
}

void list(auto& field, engine::Boon& it) {
  field("skill", it.skill);
  field("ref", it.ref);
}

// In the order of `engine::Input`.
constexpr auto types =
    engine::name_list("start", "advance", "command", "enter", "control", "timeout", "resign", "end", "boon");
static_assert(types.size() == std::variant_size_v<engine::Input>);

struct FieldWriter {
  template <class Value>
  void operator()(std::string_view name, const Value& value) {
    if (value != Value{}) out.field(name, value);
  }

  void operator()(std::string_view name, engine::Seat seat) { out.field(name, number_of(seat)); }
  void operator()(std::string_view name, const engine::Action& action) { view::write_action(out.key(name), action); }

  void operator()(std::string_view name, const std::optional<std::string>& text) {
    if (text) out.field(name, *text);
  }

  void operator()(std::string_view name, const std::vector<engine::Seat>& seats) {
    if (!seats.empty()) out.key(name).array(seats, [&](engine::Seat seat) { out.value(number_of(seat)); });
  }

  JsonWriter& out;
};

int number_in(const json& given, std::string_view what, int most) {
  if (!given.is_number_unsigned() || given > most)
    throw std::runtime_error(fmt::format("there is no {} {}", what, given.dump()));
  return given;
}

engine::Seat seat_in(const json& given) {
  return static_cast<engine::Seat>(number_in(given, "seat", engine::limits::seats - 1));
}

struct FieldReader {
  template <class Value>
  void operator()(const char* name, Value& value) const {
    value = in.value(name, Value{});
  }

  void operator()(const char* name, engine::Seat& seat) const { seat = seat_in(in.at(name)); }
  void operator()(const char* name, engine::Action& action) const {
    action = view::read_action(protocol::parse_action(in.at(name)));
  }

  void operator()(const char* name, int& ticks) const {
    if (in.contains(name)) ticks = number_in(in[name], "advance by", engine::limits::ticks_per_advance);
  }

  void operator()(const char* name, std::optional<std::string>& text) const {
    if (in.contains(name)) text = in[name].get<std::string>();
  }

  void operator()(const char* name, std::vector<engine::Seat>& seats) const {
    for (const json& seat : in.value(name, json::array())) seats.push_back(seat_in(seat));
  }

  const json& in;
};

template <std::size_t... index>
engine::Input blank_input(std::string_view type, std::index_sequence<index...> /*all*/) {
  engine::Input input;
  if (((type == types[index] && (input.emplace<index>(), true)) || ...)) return input;
  throw std::runtime_error(unknown_name("input", type, types));
}

}  // namespace

void write_input(JsonWriter& out, const engine::Input& input, const engine::Facts& facts,
                 std::span<const std::string> skills) {
  out.object([&] {
    out.key("type").word(types[input.index()]);
    FieldWriter field{out};
    std::visit([&](auto which) { list(field, which); }, input);
    if (!skills.empty()) out.key("skills").array(skills, [&](const std::string& skill) { out.value(skill); });
    write_facts(out, facts);
  });
}

RecordedInput read_input(const json& given) {
  engine::Input input =
      blank_input(given.at("type").get_ref<const std::string&>(), std::make_index_sequence<types.size()>());
  const FieldReader field{given};
  std::visit([&](auto& which) { list(field, which); }, input);
  return {std::move(input), read_facts(given), given.value("skills", std::vector<std::string>())};
}

void write_facts(JsonWriter& out, const engine::Facts& facts) {
  if (facts.cut) out.field("cut", *facts.cut);
  if (!facts.exhausted.empty()) out.key("exhausted").array(facts.exhausted, [&](int call) { out.value(call); });
}

engine::Facts read_facts(const json& fields) {
  engine::Facts facts;
  if (fields.contains("cut")) facts.cut = number_in(fields["cut"], "cut after turn", engine::limits::endless);
  for (const json& call : fields.value("exhausted", json::array())) {
    facts.exhausted.push_back(number_in(call, "call of a script", engine::limits::endless));
  }
  std::ranges::sort(facts.exhausted);
  return facts;
}

engine::Verdict play_again(engine::Battle& battle, RecordedInput& recorded) {
  if (engine::Verdict refusal = find_slots(recorded.input, recorded.skills, battle.world())) return refusal;
  return battle.apply(recorded.input, recorded.facts);
}

}  // namespace fray::replay
