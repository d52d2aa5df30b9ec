#include "fray/client/detail/meta.hpp"

#include <nlohmann/json.hpp>

namespace fray::client::detail {

std::string text_in(std::string_view json, const char* field) {
  if (json.empty()) return {};
  const nlohmann::json object = nlohmann::json::parse(json, nullptr, /*allow_exceptions=*/false);
  const auto found = object.find(field);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

}  // namespace fray::client::detail
