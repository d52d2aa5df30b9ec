#include <algorithm>
#include <cmath>
#include <functional>
#include <stdexcept>

#include <nlohmann/json.hpp>

#include "fray/protocol/detail/message_fields.hpp"
#include "fray/protocol/detail/ranges.hpp"
#include "fray/protocol/link.hpp"
#include "fray/protocol/messages.hpp"

namespace fray::protocol {
namespace {

using nlohmann::json;

// Parsing takes any depth, but writing recurses.
void require_shallow(const json& value, int levels_left = 64) {
  if (!value.is_structured()) return;
  if (levels_left == 0) throw std::out_of_range("a value nests too deep");
  for (const json& inner : value) require_shallow(inner, levels_left - 1);
}

// What a struct needs once its fields are read. Most need nothing.
void finish(const json& /*in*/, auto& /*other*/) {}

void finish(const json& in, event::Custom& custom) {
  const json& data = in.at("data");
  if (const auto text = data.find("text"); text != data.end() && text->is_string()) text->get_to(custom.text);
}

// Clients find entities by binary search.
void finish(const json& /*in*/, State& state) {
  if (std::ranges::adjacent_find(state.entities, std::greater_equal<>(), &Entity::id) != state.entities.end()) {
    throw std::out_of_range("a snapshot's ids must rise");
  }
}

// A field that is missing or null keeps its default.
class MessageReader {
 public:
  explicit MessageReader(const json& object) : object_(object) {}

  void operator()(std::string_view name, auto& value) const {
    if (const auto found = object_.find(name); found != object_.end() && !found->is_null()) read(*found, value);
  }

  void json_text(std::string_view name, std::string& text) const {
    const auto found = object_.find(name);
    if (found == object_.end()) return;
    require_shallow(*found);
    text = found->dump();
  }

  template <class Struct>
  static void read(const json& in, Struct& value) {
    const MessageReader field(in);
    detail::MessageFields<Struct>::list(field, value);
    finish(in, value);
  }

 private:
  // The library would cast any number to any type.
  static void read_number(const json& in, auto& number, std::int64_t largest) {
    if (std::abs(in.get<double>()) > static_cast<double>(largest)) throw std::out_of_range("too large: " + in.dump());
    in.get_to(number);
  }

  static void read(const json& in, std::string& text) { in.get_to(text); }
  static void read(const json& in, bool& flag) { in.get_to(flag); }
  static void read(const json& in, int& number) { read_number(in, number, detail::largest_int); }
  static void read(const json& in, std::int64_t& number) { read_number(in, number, detail::largest_long); }
  static void read(const json& in, double& number) { read_number(in, number, detail::largest_long); }

  // A cell, a size, a run or a velocity.
  template <class Number, std::size_t count>
  static void read(const json& in, std::array<Number, count>& numbers) {
    for (std::size_t index = 0; index < count; ++index) {
      read_number(in.at(index), numbers[index], detail::largest_coordinate);
    }
  }

  template <class Value>
  static void read(const json& in, std::map<std::string, Value>& values) {
    for (const auto& [name, value] : in.get_ref<const json::object_t&>()) read(value, values[name]);
  }

  template <class Value>
  static void read(const json& in, std::vector<Value>& values) {
    const auto& items = in.get_ref<const json::array_t&>();
    values.assign(items.size(), {});
    for (std::size_t index = 0; index < items.size(); ++index) read(items[index], values[index]);
  }

  template <class Value>
  static void read(const json& in, std::optional<Value>& value) {
    read(in, *(value = Value{}));
  }

  template <class... Kinds>
  static void read(const json& in, std::vector<std::variant<Kinds...>>& events) {
    for (const json& event : in.get_ref<const json::array_t&>()) {
      const auto& name = event.at("event").get_ref<const std::string&>();
      const auto append = [&]<class Kind>(std::type_identity<Kind> /*kind*/) {
        if (name != Kind::event) return false;
        read(event, std::get<Kind>(events.emplace_back(Kind{})));
        return true;
      };
      std::ignore = (append(std::type_identity<Kinds>()) || ...);
    }
  }

  const json& object_;
};

// Each returns whether the line is of that kind, and then leaves it in `result`.
template <class Kind>
bool read_if(std::type_identity<Kind> /*kind*/, const json& line, auto& result) {
  if (line.at("type").get_ref<const std::string&>() != Kind::type) return false;
  Kind message;
  MessageReader::read(line, message);
  result = std::move(message);
  return true;
}

template <class... Kinds>
bool read_if(std::type_identity<std::variant<Kinds...>> /*kinds*/, const json& line, auto& result) {
  return (read_if(std::type_identity<Kinds>(), line, result) || ...);
}

template <class Kind>
std::optional<Kind> parse_as(std::string_view line) {
  std::optional<Kind> result;
  read_if(std::type_identity<Kind>(), json::parse(line), result);
  return result;
}

}  // namespace

std::optional<Message> parse_message(std::string_view line) { return parse_as<Message>(line); }

std::optional<message::Bye> parse_bye(std::string_view line) { return parse_as<message::Bye>(line); }

}  // namespace fray::protocol
