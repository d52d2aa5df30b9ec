#include "fray/replay/scripted/item_places.hpp"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "fray/engine/model/items.hpp"
#include "fray/support/text.hpp"

namespace fray::replay {

std::string find_zone_meant(const content::Node& action, const engine::Actor& actor, const engine::Pack& pack) {
  const engine::Ability* wanted = action["item"].reference("item", pack.items);
  for (const char* field : {"zone", "into"}) {
    const std::optional<std::string> name = action[field].raw_text();
    if (name && name != engine::bag_name) action[field].look_up("zone", *name, pack.zones);
  }
  const std::optional<std::string> kind = action["kind"].raw_text();
  if (wanted == nullptr || action.has("zone") || kind == "pick_up") return "";

  // The bag's name here is empty, so it comes first.
  std::set<std::string> holding;
  std::set<std::string> fitting;
  const std::optional<std::string> into = action["into"].raw_text();
  for (const engine::Item& item : actor.items) {
    if (item.what != wanted) continue;
    const std::string zone = item.zone != nullptr ? item.zone->name : "";
    const bool is_there_already = into == (zone.empty() ? engine::bag_name : zone);
    holding.insert(zone);
    if (kind == "use" ? is_usable(item) : is_manual(item.zone) && !is_there_already) fitting.insert(zone);
  }
  // Then the rules say why it cannot be done.
  if (fitting.empty()) return holding.empty() ? "" : *holding.begin();
  // As on the wire, no zone means the bag.
  if (fitting.size() == 1 || fitting.contains("")) return *fitting.begin();
  action["item"].fail(fmt::format(R"({} lies in the zones {}; say which with "zone")", quote(wanted->name),
                                  printable(fmt::to_string(fmt::join(fitting, " and ")))));
  return "";
}

}  // namespace fray::replay
