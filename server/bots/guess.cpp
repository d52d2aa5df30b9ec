#include "fray/bots/guess.hpp"

#include <utility>

#include "fray/engine/model/items.hpp"
#include "fray/engine/rules/actors/body.hpp"
#include "fray/engine/rules/life_cycle.hpp"
#include "fray/engine/turns/answers.hpp"
#include "fray/engine/turns/open_turns.hpp"
#include "fray/engine/turns/preview/known_world.hpp"

namespace fray::bots {
namespace {

using namespace engine;

// Nobody is shown how much lies there.
bool is_of_unknown_size(const Zone* zone) { return zone == nullptr || zone->shown == Shown::nobody; }

void deal_items(Actor& actor, const HiddenItems& hidden, Roller roller) {
  std::vector<Item> missing = hidden.missing;
  for (int left = static_cast<int>(missing.size()); left > 1; --left)
    std::swap(missing[left - 1], missing[roller.below(left)]);
  for (Item& blank : actor.items) {
    if (!is_blank(blank)) continue;
    const auto fill = [&](const Item& item) { blank = {item.what, 1, blank.zone, blank.serial, item.variables}; };
    const auto fits = [&](const Item& item) { return item.zone != nullptr && accepts(blank.zone, *item.what); };
    if (const auto found = std::ranges::find_if(missing, fits); found != missing.end()) {
      fill(*found);
      missing.erase(found);
    } else if (!hidden.likely.empty()) {
      const Item& drawn = hidden.likely[roller.below(static_cast<int>(hidden.likely.size()))];
      if (fits(drawn)) fill(drawn);
    }
  }
  for (Item& item : missing) {
    item.serial = 0;
    if (is_of_unknown_size(item.zone)) insert_item(actor, std::move(item));
  }
}

void fill_benches(World& world, const std::vector<const Spawn*>& benches) {
  if (benches.empty()) return;
  const EntityId last = world.last_id;
  for (const Spawn* from : benches) {
    Entity entity = make_actor(world, *from->kind, *from);
    entity.actor().in_reserve = true;
    spawn(world, std::move(entity));
  }
  join_at_once(world, last);
}

// The first is the middle, and each later pair lies on either side of it, halfway between earlier ones.
std::uint8_t spread(int number) {
  int distance = 0;
  for (int pair = (number + 1) / 2, step = 64; pair > 0; pair /= 2, step /= 2) distance += pair % 2 * step;
  return static_cast<std::uint8_t>(number % 2 == 0 ? 128 + distance : 127 - distance);
}

// The same throughout a turn, so that a line that was begun still looks as good after its first action.
DiceKey key_of(const Known& known, const DiceKey& secret, int number) {
  DiceKey key{};
  std::int64_t draws = ((known.world.tick_of(known.seat) * most_guesses) + number) * std::ssize(key) * 2;
  Roller roller(secret, stream::bot(known.seat), draws);
  for (std::uint8_t& byte : key) byte = static_cast<std::uint8_t>(roller.below(256));
  // In another order, so that high dice do not go with missed chances.
  Luck{spread(number), spread(number * 13 % most_guesses)}.put_in(key);
  return key;
}

}  // namespace

Battle guess_from(const Known& known, const DiceKey& secret, int number) {
  World world = known.world;
  world.setup.key = key_of(known, secret, number);
  Entity none = nobody();
  for (const HiddenItems& hidden : known.hidden_items)
    deal_items(world.get(hidden.holder).actor(), hidden, world.roller(none));
  fill_benches(world, known.benches);
  // A wrong guess may leave a required prompt without an answer.
  History none_to_cancel;
  settle_prompts(world, none_to_cancel);
  list_open_turns(world);
  Battle battle(std::move(world));
  // One that the guess refuses leaves it further from the truth, as any wrong guess does.
  for (const Command& command : known.open_casts) std::ignore = battle.apply(command);
  return battle;
}

}  // namespace fray::bots
