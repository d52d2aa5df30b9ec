#pragma once

#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

#include <nlohmann/json.hpp>

#include "fray/protocol/detail/ranges.hpp"

template <class Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(json& out, const std::optional<Value>& value) { out = value ? json(*value) : json(); }
  static void from_json(const json& in, std::optional<Value>& value) {
    if (!in.is_null()) value = in.get<Value>();
  }
};

namespace fray::protocol::detail {

// The library would cast any number to any type.
template <class Number>
void read_number(const nlohmann::json& in, Number& number, std::int64_t largest) {
  if (std::abs(in.get<double>()) > static_cast<double>(largest)) throw std::out_of_range("too large: " + in.dump());
  in.get_to(number);
}

template <class Value>
void read_value(const nlohmann::json& in, Value& value) {
  in.get_to(value);
}
inline void read_value(const nlohmann::json& in, int& number) { read_number(in, number, largest_int); }
inline void read_value(const nlohmann::json& in, std::int64_t& number) { read_number(in, number, largest_long); }

// A cell, a size, a run or a velocity.
template <class Number, std::size_t count>
void read_value(const nlohmann::json& in, std::array<Number, count>& numbers) {
  for (std::size_t index = 0; index < count; ++index) read_number(in.at(index), numbers[index], largest_coordinate);
}

inline void read_value(const nlohmann::json& in, std::map<std::string, int>& numbers) {
  for (const auto& [name, number] : in.get_ref<const nlohmann::json::object_t&>()) read_value(number, numbers[name]);
}

template <class Value>
void read_value(const nlohmann::json& in, std::vector<Value>& values) {
  const auto& items = in.get_ref<const nlohmann::json::array_t&>();
  values.assign(items.size(), {});
  for (std::size_t index = 0; index < items.size(); ++index) read_value(items[index], values[index]);
}

template <class Value>
void read_value(const nlohmann::json& in, std::optional<Value>& value) {
  read_value(in, *(value = Value{}));
}

}  // namespace fray::protocol::detail

// The library's own macro copies a default for every field, which a snapshot of thousands of entities would feel.
#define FRAY_READ_FIELD(field)                                                    \
  if (const auto found = in.find(#field); found != in.end() && !found->is_null()) \
    ::fray::protocol::detail::read_value(*found, it.field);
#define FRAY_READ(Type, ...)                                                \
  void from_json(const nlohmann::json& in, Type& it) {                      \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(FRAY_READ_FIELD, __VA_ARGS__)) \
  } /* NOLINT(bugprone-macro-parentheses) */
