#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace fray::protocol::phrases {

// One event as one reader knows it: all that a phrase can ask about. phrases.json describes each function.
class Context {
 public:
  virtual ~Context() = default;

  // Null if the event lacks it.
  virtual nlohmann::json field(std::string_view name) const = 0;

  // Empty for a function that this reader does not have, which a phrase takes as null. This one has those that need
  // only the event, such as `title`, so an override passes on what it does not know.
  virtual std::optional<nlohmann::json> call(std::string_view function, const nlohmann::json& value) const;
};

// As a placeholder shows it: text as it is, nothing for null, and JSON for the rest.
std::string text_of(const nlohmann::json& value);

}  // namespace fray::protocol::phrases
