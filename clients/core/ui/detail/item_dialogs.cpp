#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "fray/client/model.hpp"
#include "fray/client/ui/detail/dialogs.hpp"

namespace fray::client::ui::detail {
namespace {

using protocol::Ability;
using protocol::Action;
using protocol::Entity;

// An item of a zone, or of the bag if that is null.
struct Carried {
  const protocol::Zone* zone = nullptr;
  int index = 0;
};

// One way to put or give an item.
struct Way {
  std::string label;
  Action action;
  bool is_listed = false;
};

void act_and_close(Play& play, const Action& action) {
  play.pages.close_all();
  play.act(action);
}

// The listed ways if there are any. Otherwise all, for the server to queue, or to say why not.
void offer(Play& play, const Entity& owner, const std::string& title, std::vector<Way> ways) {
  for (Way& way : ways) {
    way.is_listed = std::ranges::any_of(ways_of(play.match(), owner.id, way.action), [&](const Action* listed) {
      return listed->into == way.action.into && listed->target == way.action.target;
    });
  }
  if (std::ranges::any_of(ways, &Way::is_listed)) std::erase_if(ways, [](const Way& way) { return !way.is_listed; });
  if (ways.size() == 1) return act_and_close(play, ways.front().action);
  play.pages.open([&play, title, ways](Form& form) {
    form.menu.title = {title};
    for (const Way& way : ways) {
      form.button(way.label, [&play, action = way.action] { act_and_close(play, action); }).enabled =
          way.is_listed || !play.match().is_my_turn();
    }
  });
}

// Out of a zone it goes to the bag, and from there to any zone that its holder may fill.
std::vector<Way> ways_to_put(const Entity& owner, Carried item) {
  std::vector<Way> ways;
  const auto add = [&](const std::string& title, const std::string& into) {
    ways.emplace_back(capitalised(title), item_action("put", owner, item.zone, item.index)).action.into = into;
  };
  if (item.zone != nullptr && !item.zone->manual) return ways;
  if (item.zone != nullptr) add("Bag", "bag");
  if (item.zone != nullptr && item.zone->in_force) return ways;
  for (const protocol::Zone& zone : owner.zones) {
    if (zone.manual && &zone != item.zone) add(zone.title, zone.name);
  }
  return ways;
}

std::vector<Way> ways_to_give(const Match& match, const Entity& owner, Carried item) {
  std::vector<Way> ways;
  for (const Entity& other : match.state.entities) {
    if (!other.alive || other.reserve || other.team != owner.team || other.id == owner.id) continue;
    ways.emplace_back(label_of(match, other), item_action("give", owner, item.zone, item.index)).action.target =
        other.id;
  }
  return ways;
}

Handler putting(Play& play, const Entity& owner, Carried item) {
  return [&play, &owner, item] { offer(play, owner, "Put it where?", ways_to_put(owner, item)); };
}

// Choosing an item uses it or, if it has no use, puts it on or takes it off.
Handler choosing(Play& play, const Entity& owner, Carried item, const Ability& ability) {
  const bool has_use = !ability.passive && (item.zone == nullptr || item.zone->usable);
  if (!has_use && !ways_to_put(owner, item).empty()) return putting(play, owner, item);
  const std::vector<Thing> things = things_of(owner);
  const auto thing = std::ranges::find(things, &ability, &Thing::ability);
  if (thing == things.end()) return {};
  return [&play, place = static_cast<int>(thing - things.begin())] {
    play.pages.close();
    play.use(place);
  };
}

Row& add_item(Form& form, const Match& match, const Ability& item, Handler handler) {
  Row& row = form.button(capitalised(item.title), std::move(handler));
  row.value = joined({joined(labels_of(item.variables)), price_text(item.price)});
  row.description = description_of(item, match.has_map());
  return row;
}

void add_item_keys(Form& form, Play& play, const Entity& owner, Carried item) {
  if (!ways_to_put(owner, item).empty()) {
    const char* const from_zone = item.zone != nullptr && item.zone->in_force ? "take off" : "move";
    form.on(U'e', item.zone == nullptr ? "equip" : from_zone, putting(play, owner, item));
  }
  if (item.zone != nullptr && !item.zone->manual) return;
  if (play.match().has_map()) {
    form.on(U'd', "drop",
            [&play, drop = item_action("drop", owner, item.zone, item.index)] { act_and_close(play, drop); });
  }
  if (std::vector<Way> ways = ways_to_give(play.match(), owner, item); !ways.empty()) {
    form.on(U'g', "give", [&play, &owner, ways] { offer(play, owner, "Give it to whom?", ways); });
  }
}

std::string count_text(const protocol::Zone& zone) {
  return zone.capacity ? fmt::format("{}/{}", zone.count, *zone.capacity) : std::to_string(zone.count);
}

}  // namespace

Page inventory_page(Play& play) {
  return [&play](Form& form) {
    form.menu.kind = Menu::Kind::inventory;
    form.menu.title = {"Inventory"};
    const Entity* owner = play.subject();
    if (owner == nullptr) return form.say("You carry nothing.");
    // By row.
    std::map<int, Carried> carried;
    const auto add_all = [&](const protocol::Zone* zone, const std::vector<Ability>& items) {
      for (int index = 0; index < std::ssize(items); ++index) {
        carried[static_cast<int>(form.menu.rows.size())] = {zone, index};
        Row& row = add_item(form, play.match(), items[index], choosing(play, *owner, {zone, index}, items[index]));
        if (zone == nullptr && items[index].variables.empty())
          row.value = joined({row.value, fmt::format("×{}", items[index].count)});
      }
    };
    const auto is_at_hand = [](const protocol::Zone& zone) {
      return !zone.items.empty() && (zone.in_force || zone.usable || zone.manual);
    };
    if (!owner->items.empty() && std::ranges::any_of(owner->zones, is_at_hand)) form.heading("Bag");
    add_all(nullptr, owner->items);
    for (const protocol::Zone& zone : owner->zones) {
      if (!is_at_hand(zone)) continue;
      form.heading(capitalised(zone.title));
      add_all(&zone, zone.items);
    }
    if (carried.empty()) return form.say("You carry nothing.");
    add_item_keys(form, play, *owner, carried.lower_bound(std::min(form.selected, carried.rbegin()->first))->second);
  };
}

Page zones_page(Play& play) {
  return [&play](Form& form) {
    form.menu.title = {"Piles and equipment"};
    std::vector<const Entity*> owners;
    for (const Entity& entity : play.match().state.entities) {
      if (entity.alive && !entity.zones.empty())
        owners.insert(&entity == play.subject() ? owners.begin() : owners.end(), &entity);
    }
    if (owners.empty()) form.say("Nobody in sight has any.");
    for (const Entity* owner : owners) {
      form.heading(label_of(play.match(), *owner));
      for (int place = 0; place < std::ssize(owner->zones); ++place) {
        const protocol::Zone& zone = owner->zones[place];
        Row& row = form.button(capitalised(zone.title), [&play, id = owner->id, place] { play.open_zone(id, place); });
        row.value = count_text(zone) + (zone.hidden ? ", face down" : "");
        row.description = zone.description;
      }
    }
  };
}

Page zone_page(Play& play, int actor, int place) {
  return [&play, actor, place](Form& form) {
    const Entity* owner = find_entity(play.match().state, actor);
    if (owner == nullptr || place < 0 || place >= std::ssize(owner->zones)) return form.say("It is out of sight.");
    const protocol::Zone& zone = owner->zones[place];
    form.menu.title = {fmt::format("{} ({})", capitalised(zone.title), count_text(zone))};
    form.say(zone.description);
    if (zone.count == 0) form.say("It is empty.", Tone::notice);
    if (zone.count > 0 && zone.hidden) form.say("You cannot see what lies there.", Tone::notice);
    for (const Ability& item : zone.items) add_item(form, play.match(), item, {});
  };
}

}  // namespace fray::client::ui::detail
