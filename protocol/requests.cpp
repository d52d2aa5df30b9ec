#include "fray/protocol/requests.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "fray/protocol/detail/ranges.hpp"
#include "fray/protocol/request_reading.hpp"
#include "fray/support/json_reading.hpp"
#include "fray/support/json_writer.hpp"
#include "fray/support/text.hpp"

namespace fray::protocol {
namespace {

using nlohmann::json;

constexpr int deepest_nesting = 32;

// Each request's fields, listed once for reading and for writing. All but the std::optional ones are required.
void list(auto& field, Action& it) {
  field("kind", it.kind);
  field("dir", it.dir);
  field("slot", it.slot);
  field("item", it.item);
  field("actor", it.actor);
  field("target", it.target);
  field("at", it.at);
  field("option", it.option);
  field("slots", it.slots);
  field("aim", it.aim);
}

void list(auto& field, request::Hello& it) {
  field("protocol", it.protocol);
  field("name", it.name);
  field("token", it.token);
  field("password", it.password);
  field("heartbeat", it.heartbeat);
  field("presence", it.presence);
}

void list(auto& field, Timer& it) {
  field("turn_ms", it.turn_ms);
  field("bank_ms", it.bank_ms);
  field("on_expiry", it.on_expiry);
}

void list(auto& field, request::Create& it) {
  field("scenario", it.scenario);
  field("seed", it.seed);
  field("public", it.is_public);
  field("bots", it.bots);
  field("timer", it.timer);
  field("turn_limit", it.turn_limit);
  field("pausable", it.pausable);
  field("setup", it.setup);
}

void list(auto& field, request::Command& it) {
  field("seq", it.seq);
  field("action", it.action);
  field("match", it.match);
  field("tick", it.tick);
  field("queue", it.queue);
}

void list(auto& field, request::Join& it) {
  field("match", it.match);
  field("class", it.class_name);
  field("seat", it.seat);
  field("ticket", it.ticket);
}

void list(auto& field, request::QuickMatch& it) {
  field("scenario", it.scenario);
  field("class", it.class_name);
}

void list(auto& field, request::Scenarios& it) {
  field("after", it.after);
  field("limit", it.limit);
}

void list(auto& field, request::Matches& it) {
  field("mine", it.mine);
  field("scenario", it.scenario);
  field("status", it.status);
  field("after", it.after);
  field("limit", it.limit);
  field("match", it.match);
}

void list(auto& field, request::Chat& it) {
  field("text", it.text);
  field("team", it.team);
}

void list(auto& field, request::Recording& it) {
  field("match", it.match);
  field("after", it.after);
}

void list(auto& field, request::Watch& it) {
  field("match", it.match);
  field("step", it.step);
  field("team", it.team);
}

void list(auto& field, request::Seek& it) {
  field("step", it.step);
  field("team", it.team);
}

void list(auto& field, request::Step& it) {
  field("count", it.count);
  field("until_tick", it.until_tick);
}

void list(auto& field, request::Fork& it) {
  field("seat", it.seat);
  field("bots", it.bots);
}

void list(auto& field, request::ChooseClass& it) { field("class", it.class_name); }
void list(auto& field, request::Start& it) { field("bots", it.bots); }
void list(auto& field, request::Tileset& it) { field("after", it.after); }
void list(auto& field, request::Spectate& it) { field("match", it.match); }
template <class Bare>
  requires std::is_empty_v<Bare>
void list(auto& /*field*/, Bare& /*it*/) {}

class FieldReader {
 public:
  explicit FieldReader(const json& object) : object_(object) {}

  template <class Value>
  void operator()(std::string_view name, Value& value) const {
    const json* given = find(name);
    if (given == nullptr) throw Error(code::bad_request, fmt::format("missing field {}", quote(name)));
    read(name, *given, value);
  }

  template <class Value>
  void operator()(std::string_view name, std::optional<Value>& value) const {
    if (const json* given = find(name)) read(name, *given, value.emplace());
  }

 private:
  const json* find(std::string_view name) const {
    const auto found = object_.find(name);
    return found == object_.end() || found->is_null() ? nullptr : &*found;
  }

  [[noreturn]] static void refuse(std::string_view name, std::string_view expected, const json& given) {
    throw Error(code::bad_request, fmt::format("{} must be {}, not {}", quote(name), expected, describe(given)));
  }

  static void read(std::string_view name, const json& given, std::string& text) {
    if (!given.is_string()) refuse(name, "text", given);
    given.get_to(text);
  }

  static void read(std::string_view name, const json& given, Seed& seed) {
    if (given.is_string()) {
      given.get_to(seed.text);
    } else if (given.is_number_integer()) {
      seed.text = given.dump();
    } else {
      const auto whole = whole_number(given);
      if (!whole) refuse(name, "text or a whole number", given);
      seed.text = std::to_string(*whole);
    }
  }

  static void read(std::string_view name, const json& given, Setup& setup) {
    if (!given.is_object()) refuse(name, "an object", given);
    setup.json = given.dump();
  }

  static void read(std::string_view name, const json& given, Timer& timer) {
    if (!given.is_object()) refuse(name, "an object", given);
    FieldReader field(given);
    list(field, timer);
  }

  static void read(std::string_view name, const json& given, bool& flag) {
    if (!given.is_boolean()) refuse(name, "true or false", given);
    given.get_to(flag);
  }

  template <std::signed_integral Number>
  static void read(std::string_view name, const json& given, Number& number,
                   std::int64_t most = std::same_as<Number, int> ? detail::largest_int : detail::largest_long) {
    const auto whole = whole_number(given);
    if (!whole || *whole < 0) refuse(name, "a whole number, 0 or more", given);
    if (*whole > most) refuse(name, fmt::format("at most {}", most), given);
    number = static_cast<Number>(*whole);
  }

  static void read(std::string_view name, const json& given, Cell& cell) {
    if (!given.is_array() || given.size() != cell.size()) refuse(name, "[x, y]", given);
    read(name, given[0], cell[0], detail::largest_coordinate);
    read(name, given[1], cell[1], detail::largest_coordinate);
  }

  static void read(std::string_view name, const json& given, std::vector<int>& numbers) {
    if (!given.is_array()) refuse(name, "a list of numbers", given);
    for (const json& number : given) read(name, number, numbers.emplace_back());
  }

  static void read(std::string_view name, const json& given, Action& action) {
    if (!given.is_object()) refuse(name, "an object", given);
    action = parse_action(given);
  }

  const json& object_;
};

struct FieldWriter {
  void operator()(std::string_view name, auto& value) { out.field(name, value); }

  void operator()(std::string_view name, Seed& seed) { out.field(name, seed.text); }

  void operator()(std::string_view name, Cell& cell) { write_numbers(name, cell); }
  void operator()(std::string_view name, std::vector<int>& numbers) { write_numbers(name, numbers); }

  void write_numbers(std::string_view name, const auto& numbers) {
    out.key(name).array(numbers, [&](int number) { out.value(number); });
  }

  // Parsed, since it may span lines.
  void operator()(std::string_view name, Setup& setup) { out.key(name).raw(json::parse(setup.json).dump()); }

  void operator()(std::string_view name, Timer& timer) {
    out.key(name).object([&] { list(*this, timer); });
  }

  void operator()(std::string_view name, Action& action) {
    out.key(name).object([&] { list(*this, action); });
  }

  template <class Value>
  void operator()(std::string_view name, std::optional<Value>& value) {
    if (value) (*this)(name, *value);
  }

  JsonWriter& out;
};

template <class... Kinds>
void choose_kind(std::string_view type, std::variant<Kinds...>& request) {
  const bool known = ((type == Kinds::type && (request = Kinds{}, true)) || ...);
  if (known) return;
  throw Error(code::bad_request, unknown_name("request type", type, std::array{Kinds::type...}));
}

json parse_object(std::string_view line) {
  if (nests_deeper_than(line, deepest_nesting)) {
    throw Error(code::bad_json, fmt::format("brackets nest more than {} deep", deepest_nesting));
  }
  // The parser would take it for the end of the line.
  if (line.find('\0') != std::string_view::npos) throw Error(code::bad_json, "the line holds a NUL byte");
  json object;
  try {
    object = json::parse(line);
  } catch (const json::exception& fault) {
    throw Error(code::bad_json, json_complaint(fault));
  }
  if (!object.is_object())
    throw Error(code::bad_request, fmt::format("a request is an object, not {}", describe(object)));
  return object;
}

}  // namespace

Action parse_action(const json& action) {
  Action parsed;
  FieldReader field(action);
  list(field, parsed);
  return parsed;
}

Received parse_request(std::string_view line) {
  std::string id;
  try {
    const json object = parse_object(line);
    if (const auto given = object.find("id"); given != object.end()) {
      id = given->is_number_unsigned() ? std::to_string(given->get<std::uint64_t>()) : given->dump();
    }
    FieldReader field(object);
    std::string type;
    field("type", type);
    Request request;
    choose_kind(type, request);
    std::visit([&](auto& which) { list(field, which); }, request);
    return {std::move(id), std::move(request)};
  } catch (const Error& error) {
    return {std::move(id), error};
  }
}

std::string write_request(const Request& request, std::int64_t id) {
  std::string line;
  JsonWriter out(line);
  FieldWriter field{out};
  std::visit(
      [&](auto which) {
        out.line([&] {
          out.field("type", which.type);
          out.field("id", id);
          list(field, which);
        });
      },
      request);
  return line;
}

}  // namespace fray::protocol
