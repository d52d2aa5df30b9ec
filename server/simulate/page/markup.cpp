#include "fray/simulate/page/markup.hpp"

#include <fmt/core.h>

#include "fray/support/text.hpp"

namespace fray::simulate {

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : printable(text)) {
    const bool is_special = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
    safe += is_special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return safe;
}

std::string shown(std::string_view text) { return "<bdi>" + escaped(text) + "</bdi>"; }

std::string section(std::string_view title, std::string_view note, std::string_view body) {
  if (body.empty()) return {};
  return fmt::format("<section><h2>{}</h2><p class=\"note\">{}</p>\n{}</section>\n", title, note, body);
}

std::string figure(std::string_view caption, std::string_view body) {
  return body.empty() ? "" : fmt::format("<figure><figcaption>{}</figcaption>{}</figure>\n", caption, body);
}

std::string gallery(std::string_view figures) {
  return figures.empty() ? "" : fmt::format("<div class=\"gallery\">{}</div>", figures);
}

}  // namespace fray::simulate
