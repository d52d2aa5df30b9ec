#include "fray/host/match/seat_bots.hpp"

#include <spdlog/spdlog.h>

#include "fray/engine/turns/loose/bot_pace.hpp"

namespace fray::host {

std::optional<engine::Command> SeatBots::think(const MatchRecord& record) {
  const engine::Battle& battle = record.battle();
  forget_the_relieved(battle.world());
  if (!thinker_) {
    // The basic bot says whose time it is.
    std::optional<engine::Command> basic = battle.bot_command();
    const bots::Kind kind = basic ? kind_for(record) : bots::Kind::basic;
    if (kind == bots::Kind::basic) return basic;
    thinker_ = basic->seat;
    bots_.try_emplace(basic->seat, kind, basic->seat, record.origin().seed);
  }
  bots::Bot& bot = bots_.at(*thinker_);
  std::optional<engine::Command> command = bot.think(battle);
  if (!command) return {};
  thinker_.reset();
  const bots::ScriptLog log = bot.take_log();
  for (const std::string& line : log.printed) spdlog::info("match {}: {}", record.id(), line);
  for (const std::string& error : log.errors) spdlog::warn("match {}: {}", record.id(), error);
  return is_bots_time(battle.world(), command->seat, command->action) ? command : battle.bot_command();
}

bots::Kind SeatBots::kind_for(const MatchRecord& record) const {
  if (record.world().in_real_time()) return bots::Kind::basic;
  const std::optional<bots::Kind> named = bots::kind_named(record.metadata().terms.bot_kind);
  return named.value_or(usual_.value_or(bots::usual_kind(record.world().scenario())));
}

void SeatBots::forget_the_relieved(const engine::World& world) {
  if (thinker_ && world.turn_of(*thinker_) == nullptr) bots_.erase(*thinker_);
  std::erase_if(bots_, [&](const auto& entry) { return world[entry.first].controller != engine::Controller::bot; });
  if (thinker_ && !bots_.contains(*thinker_)) thinker_.reset();
}

}  // namespace fray::host
