#include "fray/bots/bot.hpp"

#include <cstdlib>
#include <string>

#include "fray/bots/search.hpp"

namespace fray::bots {
namespace {

using namespace engine;

Strength strength_of(Kind kind) {
  constexpr Work usual = 800'000;
  if (kind == Kind::quick) return {usual / 4, 2, 2};
  if (kind == Kind::deep) return {usual * 4, 4, 4};
  return {usual, 3, 3};
}

// Waiting often looks safer than closing in, so the longer nothing happens, the more it leans to the basic bot's way.
Score margin_after(int idle_turns) {
  constexpr int patience = 6;
  return (whole / 500) + (std::max(idle_turns - patience, 0) * whole / 100);
}

}  // namespace

Bot::Bot(Kind kind, Seat seat, std::string_view seed)
    : kind_(kind), seat_(seat), key_(key_from_seed(std::string(seed) + " bots")) {}
Bot::Bot(Bot&&) noexcept = default;
Bot& Bot::operator=(Bot&&) noexcept = default;
Bot::~Bot() = default;

std::optional<Command> Bot::think(const Battle& battle) {
  const World& world = battle.world();
  if (kind_ == Kind::basic || world.in_real_time()) return battle.bot_command(seat_).value();
  if (!search_) {
    Known known = known_to(battle, seat_);
    count_idle_turns(known.world);
    search_ = std::make_unique<Search>(std::move(known), strength_of(kind_), margin_after(idle_turns_),
                                       world.seals_choices() ? key_ : DiceKey{});
  } else {
    search_->think();
  }
  if (!search_->is_done()) return {};
  Command command = first_allowed(battle);
  search_.reset();
  return command;
}

Command Bot::choose(const Battle& battle) {
  std::optional<Command> command;
  while (!command) command = think(battle);
  return std::move(*command);
}

void Bot::forget_the_choice() { search_.reset(); }

void Bot::count_idle_turns(const World& known) {
  if (std::exchange(tick_, known.tick_of(seat_)) == known.tick_of(seat_)) return;
  int enemies = 0;
  std::int64_t hp = 0;
  known.each_actor(everyone & ~only(known.team_of(seat_)), [&](const Entity& enemy) {
    if (!enemy.alive()) return;
    ++enemies;
    hp += enemy.actor().ledger.hp();
  });
  const bool is_progress = enemies < enemies_ || hp < least_hp_;
  idle_turns_ = is_progress ? 0 : idle_turns_ + 1;
  if (is_progress || enemies != enemies_) least_hp_ = hp;
  enemies_ = enemies;
}

// A guess may allow what the battle does not, and a friend may have moved meanwhile.
Command Bot::first_allowed(const Battle& battle) const {
  std::vector<Action> actions = search_->ranking();
  actions.push_back({.kind = ActionKind::end_turn});
  for (Action& action : actions) {
    Command command{.seat = seat_, .action = std::move(action), .by_bot = true};
    if (!battle.check(command)) return command;
  }
  return battle.bot_command(seat_).value();
}

}  // namespace fray::bots
