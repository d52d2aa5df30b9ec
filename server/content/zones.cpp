#include "fray/content/zones.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "fray/content/values.hpp"
#include "fray/content/variables.hpp"
#include "fray/engine/model/items.hpp"
#include "fray/support/text.hpp"

namespace fray::content {
namespace {

namespace rules = engine::limits;

const engine::Zone* zone_named(const Node& where, std::string_view name, const engine::Pack& pack) {
  return name == engine::bag_name ? nullptr : where.look_up("zone", name, pack.zones);
}

void add_item(const Node& where, engine::Item item, engine::ZoneContents& contents) {
  if (item.what == nullptr || item.count == 0) return;
  check_carried(where, *item.what);
  if (!accepts(contents.zone, *item.what))
    where.fail(fmt::format("this zone takes only what is tagged {}",
                           printable(fmt::to_string(fmt::join(contents.zone->accepts, " or ")))));
  contents.items.push_back(std::move(item));
}

// A list from the top, or counts by name.
void read_contents(const Node& node, const engine::Pack& pack, engine::ZoneContents& contents) {
  const auto count_in = [](const Node& count) { return count.number(0, rules::separate_items).value_or(1); };
  if (node.is_object()) {
    for (const auto& [name, count] : node.entries(rules::separate_items))
      add_item(count, {count.look_up("item", name, pack.items), count_in(count)}, contents);
    return;
  }
  for (const Node& entry : node.items(rules::separate_items)) {
    engine::Item item;
    if (!entry.is_object()) item.what = entry.reference("item", pack.items);
    if (entry.is_object()) {
      entry.fields([&](Fields& fields) {
        item = {fields.required("item").reference("item", pack.items), count_in(fields.optional("count"))};
        read_variables(fields.optional("variables"), pack, Undeclared::whole_numbers, item.variables);
      });
    }
    add_item(entry, std::move(item), contents);
  }
}

int count_of_items(const engine::ZoneContents& contents) {
  int count = 0;
  for (const engine::Item& item : contents.items) count += item.count;
  return count;
}

}  // namespace

const engine::Zone* read_zone_name(const Node& node, const engine::Pack& pack) {
  const std::optional<std::string> name = node.raw_text();
  return name ? zone_named(node, *name, pack) : nullptr;
}

void read_zone(Fields& fields, const engine::Pack& pack, engine::Zone& zone) {
  if (zone.name == engine::bag_name || zone.name == "keep" || zone.name == "destroy")
    fields.object().fail(
        R"("bag", "keep" and "destroy" mean something else where a zone is named; choose another name)");
  zone.capacity = fields.optional("capacity").number(1, rules::separate_items);
  zone.usable = fields.optional("usable").flag().value_or(false);
  zone.in_force = fields.optional("in_force").flag().value_or(false);
  zone.manual = fields.optional("manual").flag().value_or(false);
  const Node cost = fields.optional("cost");
  zone.cost = cost.number(0, rules::energy).value_or(zone.cost);
  if (cost && !zone.manual) cost.fail(R"(this is what putting an item there costs, so it needs "manual": true)");
  const Node shown = fields.optional("shown");
  zone.shown = shown.choice<engine::Shown>("viewer").value_or(zone.shown);
  if (zone.shown > engine::Shown::team && (zone.usable || zone.manual))
    shown.fail(R"(a player must see into a zone that is "usable" or "manual")");
  for (const Node& tag : fields.optional("accepts").items(limits::tags)) zone.accepts.push_back(read_tag(tag, pack));
  zone.shuffled = fields.optional("shuffled").flag().value_or(false);
  const Node refill = fields.optional("refill");
  zone.refill = refill.reference("zone", pack.zones);
  if (zone.refill == &zone) refill.fail("a zone cannot be refilled from itself");
  zone.after_use = fields.optional("after_use").reference("zone", pack.zones);
}

void read_zone_contents(const Node& node, const engine::Pack& pack, std::vector<engine::ZoneContents>& zones) {
  for (const auto& [name, items] : node.entries(rules::zones)) {
    engine::ZoneContents contents{zone_named(items, name, pack)};
    if (contents.zone == nullptr && name != engine::bag_name) continue;
    read_contents(items, pack, contents);
    if (contents.zone != nullptr && count_of_items(contents) > contents.zone->capacity.value_or(rules::separate_items))
      items.fail(fmt::format("these are {} items, and the zone has room for {}", count_of_items(contents),
                             contents.zone->capacity.value_or(rules::separate_items)));
    std::erase_if(zones, [&](const engine::ZoneContents& old) { return old.zone == contents.zone; });
    zones.push_back(std::move(contents));
  }
  int total = 0;
  for (const engine::ZoneContents& contents : zones) total += count_of_items(contents);
  if (node && total > rules::separate_items)
    node.fail(fmt::format("an actor holds at most {} separate items", rules::separate_items));
}

void read_after_use(const Node& node, const engine::Pack& pack, engine::Ability& item) {
  const std::optional<std::string> word = node.raw_text();
  if (!word) return;
  item.is_kept = *word == "keep";
  item.is_used_up = *word == "destroy";
  if (item.is_kept || item.is_used_up) return;
  if (*word == engine::bag_name || pack.zones.contains(*word)) {
    item.after_use = zone_named(node, *word, pack);
    return;
  }
  std::vector<std::string_view> known = Node::keys_of(pack.zones);
  known.insert(known.end(), {"keep", "destroy", engine::bag_name});
  node.fail_unknown("zone", *word, known);
}

}  // namespace fray::content
