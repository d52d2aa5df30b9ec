#pragma once

#include <ranges>
#include <string_view>
#include <variant>

#include "fray/engine/codec/v1/state_fields.hpp"
#include "fray/engine/model/bytes.hpp"

namespace fray::engine::v1 {

// Lists have their length first, and an optional a flag. Enums, teams and content go by name.
class Encoder {
 public:
  Encoder(ByteWriter& out, const Scenario& scenario) : out_(out), scenario_(scenario) {}

  void operator()(const auto&... values) { (put(values), ...); }
  void named(const Definition* definition, auto /*catalog*/) { put(definition); }

  void named_or_null(const Definition* definition, auto /*catalog*/) { put(definition); }

 private:
  void put(Team team) { out_.put_text(team == no_team ? std::string_view() : scenario_.teams.at(number_of(team))); }
  void put(const Definition* definition) {
    out_.put_text(definition == nullptr ? std::string_view() : definition->name);
  }
  void put(const Ledger& ledger) { (*this)(ledger.opening(), ledger.factors(), ledger.invincible()); }

  template <class Value>
  void put(const std::optional<Value>& value) {
    put(value.has_value());
    if (value) put(*value);
  }

  template <class Value>
  void put(const Only<Value>& field) {
    put(field.value);
  }

  template <class... Kinds>
  void put(const std::variant<Kinds...>& value) {
    put(value.index());
    std::visit(*this, value);
  }

  template <class Value>
  void put(const Value& value) {
    if constexpr (std::is_pointer_v<Value>) {
      put(static_cast<const Definition*>(value));
    } else if constexpr (NamedEnum<Value>) {
      out_.put_text(name_of(value));
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      out_.put_number(static_cast<std::int64_t>(value));
    } else if constexpr (std::convertible_to<Value, std::string_view>) {
      out_.put_text(value);
    } else if constexpr (std::ranges::range<Value>) {
      put(value.size());
      for (const auto& item : value) put(item);
    } else {
      walk(*this, value);
    }
  }

  ByteWriter& out_;
  const Scenario& scenario_;
};

}  // namespace fray::engine::v1
