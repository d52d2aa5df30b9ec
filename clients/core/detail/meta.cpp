#include "fray/client/detail/meta.hpp"

#include <nlohmann/json.hpp>

#include "fray/protocol/phrases/context.hpp"

namespace fray::client::detail {

std::string text_in(std::string_view json, const char* field) {
  if (json.empty()) return {};
  const nlohmann::json object = nlohmann::json::parse(json, nullptr, /*allow_exceptions=*/false);
  const auto found = object.find(field);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

std::vector<std::string> texts_in(std::string_view json) {
  const nlohmann::json value = nlohmann::json::parse(json, nullptr, /*allow_exceptions=*/false);
  if (value.is_discarded()) return {};
  std::vector<std::string> texts;
  for (const nlohmann::json& entry : value) texts.push_back(protocol::phrases::text_of(entry));
  return texts;
}

}  // namespace fray::client::detail
