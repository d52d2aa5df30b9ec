#include "fray/protocol/as_json.hpp"

#include <ranges>
#include <type_traits>

#include <nlohmann/json.hpp>

#include "fray/protocol/detail/message_fields.hpp"
#include "fray/protocol/messages.hpp"

namespace fray::protocol {
namespace {

using nlohmann::json;

// Gathers a struct's fields in an object: all of them, or only one that is named.
class FieldGatherer {
 public:
  template <class Struct>
  static json fields_of(const Struct& value, std::string_view only = {}) {
    FieldGatherer field(only);
    detail::MessageFields<Struct>::list(field, value);
    return std::move(field.object_);
  }

  void operator()(std::string_view name, const auto& value) {
    if (wants(name)) object_[name] = json_of(value);
  }

  void json_text(std::string_view name, const std::string& text) {
    if (wants(name) && !text.empty()) object_[name] = json::parse(text);
  }

 private:
  explicit FieldGatherer(std::string_view only) : only_(only) {}

  bool wants(std::string_view name) const { return only_.empty() || name == only_; }

  static json json_of(const std::string& text) { return text; }

  template <class Value>
  static json json_of(const std::optional<Value>& value) {
    return value ? json_of(*value) : json();
  }

  template <class Value>
  static json json_of(const std::map<std::string, Value>& values) {
    json object = json::object();
    for (const auto& [name, value] : values) object[name] = json_of(value);
    return object;
  }

  template <class Value>
  static json json_of(const Value& value) {
    if constexpr (std::is_arithmetic_v<Value>) {
      return value;
    } else if constexpr (std::ranges::range<Value>) {
      json list = json::array();
      for (const auto& item : value) list.push_back(json_of(item));
      return list;
    } else {
      return fields_of(value);
    }
  }

  std::string_view only_;
  json object_ = json::object();
};

}  // namespace

std::string_view name_of(const Event& event) {
  return std::visit([]<class Kind>(const Kind& /*which*/) { return Kind::event; }, event);
}

json field_of(const Event& event, std::string_view name) {
  json fields = std::visit([&](const auto& which) { return FieldGatherer::fields_of(which, name); }, event);
  return std::move(fields[name]);
}

std::string to_json_text(const State& state) { return FieldGatherer::fields_of(state).dump(); }

}  // namespace fray::protocol
