#include "fray/support/json_writer.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace fray {

void JsonWriter::value(std::string_view text) {
  const auto plain = [](unsigned char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (!std::ranges::all_of(text, plain)) {
    raw(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    return;
  }
  separate();
  out_ += '"';
  out_ += text;
  out_ += '"';
}

}  // namespace fray
