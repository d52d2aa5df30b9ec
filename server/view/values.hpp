#pragma once

#include <string>
#include <variant>
#include <vector>

#include "fray/engine/model/variable.hpp"
#include "fray/support/json_writer.hpp"

// The values of variables, as JSON.
namespace fray::view {

inline void write_value(JsonWriter& out, int number) { out.value(number); }
inline void write_value(JsonWriter& out, const std::string& text) { out.value(text); }

inline void write_value(JsonWriter& out, const std::vector<engine::Scalar>& list) {
  out.array(list,
            [&](const engine::Scalar& entry) { std::visit([&](const auto& it) { write_value(out, it); }, entry); });
}

inline void write_value(JsonWriter& out, const engine::VariableValue& value) {
  std::visit([&](const auto& it) { write_value(out, it); }, value);
}

// All of them, in the form that a setup takes.
inline void write_variables_by_name(JsonWriter& out, const engine::Variables& variables) {
  out.object([&] {
    for (const auto& [name, value] : variables) write_value(out.text_key(name), value);
  });
}

}  // namespace fray::view
