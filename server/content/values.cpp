#include "fray/content/values.hpp"

#include <cctype>

#include <fmt/format.h>

#include "fray/content/blanks.hpp"
#include "fray/content/tileset.hpp"
#include "fray/support/characters.hpp"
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

}  // namespace

void check_name(const Node& where, std::string_view name, const engine::Ruleset& ruleset) {
  if (const std::size_t size = count_characters(name); size == 0 || size > limits::name_characters) {
    where.fail(fmt::format("a name has 1 to {} characters, and {} has {}", limits::name_characters, quote(name), size));
  } else if (has_control_characters(name) || name.find('/') != std::string_view::npos) {
    where.fail(fmt::format("the name {} holds a slash or a control character", quote(name)));
  } else if (name.front() == ' ' || name.back() == ' ') {
    where.fail(fmt::format("the name {} starts or ends with a space", quote(name)));
  } else if (const std::string_view blank = blank_at_an_end(name); ruleset.reads_text_as_typed && !blank.empty()) {
    where.fail(fmt::format("the name {} starts or ends with {}, which shows as nothing; remove it", quote(name),
                           name_character(blank)));
  }
}

std::optional<std::string> read_name(const Node& node, const engine::Ruleset& ruleset) {
  auto name = node.raw_text();
  if (name) check_name(node, *name, ruleset);
  return name;
}

std::string default_title(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

void read_labels(Fields& fields, engine::Definition& definition) {
  definition.title = fields.optional("title").label(limits::name_characters).value_or(default_title(definition.name));
  definition.description = fields.optional("description").label(limits::description_characters).value_or("");
  const Node meta = fields.optional("meta");
  definition.meta = meta.json();
  if (definition.meta.size() > limits::meta_bytes) {
    meta.fail(fmt::format("this has {} bytes as JSON; the limit is {}", definition.meta.size(), limits::meta_bytes));
  }
}

void read_look(Fields& fields, const engine::Pack& pack, const engine::Definition& definition, engine::Look& look) {
  look.glyph = read_glyph(fields.optional("glyph")).value_or(std::string(first_characters(definition.name, 1)));
  look.color = read_color(fields.optional("color")).value_or("");
  // They were read before anything that could name them.
  fields.optional("tags");
  look.sprite = read_sprite(fields.optional("sprite"), pack.tileset);
}

void read_corpse(const Node& node, engine::ActorKind& actor) {
  if (node.is_flag()) {
    actor.leaves_corpse = node.is_true();
  } else {
    actor.look.corpse = read_glyph(node).value_or(actor.look.corpse);
  }
}

std::vector<Node> read_pair(const Node& node, std::string_view example) {
  if (!node.is_list()) {
    node.fail_expecting(example);
    return {};
  }
  std::vector<Node> parts;
  if (!node.passes([&] { parts = node.items(limits::definitions); }) || parts.size() == 2) return parts;
  node.fail(fmt::format("expected {}, but this list has {} entries", example, parts.size()));
  return {};
}

std::optional<engine::Cell> read_cell(const Node& node) {
  const std::vector<Node> parts = read_pair(node, "a cell such as [3, 1]");
  if (parts.empty()) return {};
  const auto x = parts[0].number(0, limits::map_side - 1);
  const auto y = parts[1].number(0, limits::map_side - 1);
  return x && y ? std::optional(engine::Cell{*x, *y}) : std::nullopt;
}

std::optional<engine::Size> read_size(const Node& node, int least, int most) {
  if (!node.is_list()) {
    const auto side = node.number(least, most);
    return side ? std::optional(engine::Size{*side, *side}) : std::nullopt;
  }
  const std::vector<Node> parts = read_pair(node, "[width, height]");
  if (parts.empty()) return {};
  const auto width = parts[0].number(least, most);
  const auto height = parts[1].number(least, most);
  return width && height ? std::optional(engine::Size{*width, *height}) : std::nullopt;
}

void check_carried(const Node& where, const engine::Ability& item) {
  if (item.instant) where.fail("an instant item is used by stepping on it, and cannot be carried");
}

engine::Tally<engine::Resource> read_price(const Node& node, const engine::Pack& pack) {
  engine::Tally<engine::Resource> price;
  read_tally(node, "resource", pack.resources, engine::limits::hp, price);
  std::erase_if(price, [](const auto& entry) { return entry.count == 0; });
  return price;
}

engine::Tally<engine::Ability> read_items(const Node& node, const engine::Pack& pack) {
  engine::Tally<engine::Ability> items;
  read_tally(node, "item", pack.items, engine::limits::item_count, items);
  std::erase_if(items, [](const auto& entry) { return entry.count == 0; });
  for (const auto& [item, count] : items) check_carried(node[item->name], *item);
  return items;
}

void read_stats(const Node& node, const engine::Pack& pack, engine::Tally<engine::Stat>& stats) {
  namespace rules = engine::limits;
  for (const auto& [name, value] : node.entries(limits::entries)) {
    const engine::Stat* stat = value.look_up("stat", name, pack.stats);
    if (stat == nullptr) continue;
    const auto base = stat->role == engine::StatRole::speed
                          ? value.number(0, rules::speed)
                          : value.number(stat->role == engine::StatRole::max_hp ? 1 : -rules::hp, rules::hp);
    if (base) engine::entry_for(stats, *stat) = *base;
  }
}

std::string read_tag(const Node& node, const engine::Pack& pack) {
  const std::optional<std::string> tag = node.raw_text();
  if (tag && !pack.known_tags.contains(*tag))
    node.fail_unknown("tag", *tag, std::vector<std::string_view>(pack.known_tags.begin(), pack.known_tags.end()));
  return tag.value_or("");
}

}  // namespace fray::content
