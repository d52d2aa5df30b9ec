#include "fray/protocol/request_reading.hpp"

#include <concepts>
#include <type_traits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "fray/protocol/detail/ranges.hpp"
#include "fray/protocol/detail/request_fields.hpp"
#include "fray/protocol/plain_command.hpp"
#include "fray/support/json_reading.hpp"
#include "fray/support/text.hpp"

namespace fray::protocol {
namespace {

using nlohmann::json;

constexpr int deepest_nesting = 32;

// All fields but the std::optional ones are required.
class FieldReader {
 public:
  explicit FieldReader(const json& object) : object_(object) {}

  template <class Struct>
  void read_into(Struct& value) const {
    detail::RequestFields<Struct>::list(*this, value);
  }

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

  template <class Value>
  static void read(std::string_view name, const json& given, std::vector<Value>& values) {
    if (!given.is_array()) refuse(name, std::signed_integral<Value> ? "a list of numbers" : "a list", given);
    for (const json& item : given) read(name, item, values.emplace_back());
  }

  template <class Struct>
    requires std::is_class_v<Struct>
  static void read(std::string_view name, const json& given, Struct& value) {
    if (!given.is_object()) refuse(name, "an object", given);
    FieldReader(given).read_into(value);
  }

  const json& object_;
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
    object = json::parse(without_trailing_commas(line));
  } catch (const json::exception& fault) {
    throw Error(code::bad_json, json_complaint(fault, line));
  }
  if (!object.is_object())
    throw Error(code::bad_request, fmt::format("a request is an object, not {}", describe(object)));
  return object;
}

}  // namespace

Action parse_action(const json& action) {
  Action parsed;
  FieldReader(action).read_into(parsed);
  return parsed;
}

Received parse_request(std::string_view line) {
  Received received;
  auto& command = std::get<Request>(received.content).emplace<request::Command>();
  if (!read_plain_command(line, received.id, command)) received = parse_request_in_full(line);
  return received;
}

Received parse_request_in_full(std::string_view line) {
  std::string id;
  try {
    const json object = parse_object(line);
    if (const auto given = object.find("id"); given != object.end()) {
      id = given->is_number_unsigned() ? std::to_string(given->get<std::uint64_t>()) : given->dump();
    }
    const FieldReader field(object);
    std::string type;
    field("type", type);
    Request request;
    choose_kind(type, request);
    std::visit([&](auto& which) { field.read_into(which); }, request);
    return {std::move(id), std::move(request)};
  } catch (const Error& error) {
    return {std::move(id), error};
  }
}

}  // namespace fray::protocol
