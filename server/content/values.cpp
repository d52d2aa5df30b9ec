#include "fray/content/values.hpp"

#include <cctype>

#include <fmt/format.h>

#include "fray/content/limits.hpp"
#include "fray/support/text.hpp"

namespace fray::content {
namespace {

std::optional<std::string> read_glyph(const Node& node) {
  auto glyph = node.text(limits::glyph_bytes);
  if (!glyph) return {};
  // One character on screen can be several code points, so only plain letters are counted.
  const auto letters = std::ranges::count_if(*glyph, [](unsigned char byte) { return byte < 0x80; });
  if (!glyph->empty() && letters <= 1) return glyph;
  node.fail_expecting("one character");
  return {};
}

std::optional<std::string> read_color(const Node& node) {
  const auto typed = node.raw_text();
  if (!typed) return {};
  const bool is_short = typed->size() == 4;
  if (!typed->starts_with('#') || (typed->size() != 7 && !is_short) ||
      typed->find_first_not_of("0123456789abcdefABCDEF", 1) != std::string::npos) {
    node.fail_expecting(R"(a colour such as "#b08050")");
    return {};
  }
  std::string color = "#";
  for (const unsigned char digit : typed->substr(1))
    color.append(is_short ? 2 : 1, static_cast<char>(std::tolower(digit)));
  return color;
}

std::string first_character(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && (text[end] & 0xc0) == 0x80) ++end;
  return std::string(text.substr(0, end));
}

}  // namespace

void check_name(const Node& where, std::string_view name) {
  if (name.empty() || name.size() > limits::name_bytes) {
    where.fail(fmt::format("a name has 1 to {} bytes, and {} has {}", limits::name_bytes, quote(name), name.size()));
  } else if (has_control_characters(name) || name.find('/') != std::string_view::npos) {
    where.fail(fmt::format("the name {} holds a slash or a control character", quote(name)));
  } else if (name.front() == ' ' || name.back() == ' ') {
    where.fail(fmt::format("the name {} starts or ends with a space", quote(name)));
  }
}

std::optional<std::string> read_name(const Node& node) {
  auto name = node.raw_text();
  if (name) check_name(node, *name);
  return name;
}

void read_labels(Fields& fields, engine::Definition& definition) {
  std::string spaced = definition.name;
  std::ranges::replace(spaced, '_', ' ');
  definition.title = fields.optional("title").text(limits::name_bytes).value_or(spaced);
  definition.description = fields.optional("description").text(limits::text_bytes).value_or("");
}

void read_look(Fields& fields, const engine::Definition& definition, engine::Look& look) {
  look.glyph = read_glyph(fields.optional("glyph")).value_or(first_character(definition.name));
  look.color = read_color(fields.optional("color")).value_or("");
  look.corpse = read_glyph(fields.optional("corpse")).value_or(look.corpse);
}

std::optional<engine::Cell> read_cell(const Node& node) {
  if (!node.is_list()) {
    node.fail_expecting("a cell such as [3, 1]");
    return {};
  }
  const std::vector<Node> parts = node.items(limits::definitions);
  if (parts.size() != 2) {
    node.fail(fmt::format("a cell is [x, y], but this list has {} entries", parts.size()));
    return {};
  }
  const auto x = parts[0].number(0, limits::map_side - 1);
  const auto y = parts[1].number(0, limits::map_side - 1);
  return x && y ? std::optional(engine::Cell{*x, *y}) : std::nullopt;
}

}  // namespace fray::content
