#pragma once

#include <optional>

#include <nlohmann/json.hpp>

template <class Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(json& out, const std::optional<Value>& value) { out = value ? json(*value) : json(); }
  static void from_json(const json& in, std::optional<Value>& value) {
    if (!in.is_null()) value = in.get<Value>();
  }
};

// The library's own macro copies a default for every field, which a snapshot of thousands of entities would feel.
#define FRAY_READ_FIELD(field) \
  if (const auto found = in.find(#field); found != in.end() && !found->is_null()) found->get_to(it.field);
#define FRAY_READ(Type, ...)                                                \
  void from_json(const nlohmann::json& in, Type& it) {                      \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(FRAY_READ_FIELD, __VA_ARGS__)) \
  } /* NOLINT(bugprone-macro-parentheses) */
