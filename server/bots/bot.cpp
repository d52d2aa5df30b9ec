#include "fray/bots/bot.hpp"

#include <string>

#include "fray/bots/guess.hpp"
#include "fray/bots/search.hpp"

namespace fray::bots {
namespace {

using namespace engine;

Strength strength_of(Kind kind) {
  constexpr Work usual = 1'600'000;
  if (kind == Kind::quick) return {.work = usual / 4, .turns = 2, .planned_turns = 1, .width = 2};
  if (kind == Kind::deep) return {.work = usual * 4, .turns = 3, .planned_turns = 3, .width = 4};
  return {.work = usual, .turns = 3, .planned_turns = 2, .width = 3};
}

}  // namespace

Bot::Bot(Kind kind, Seat seat, std::string_view seed)
    : kind_(kind), seat_(seat), key_(key_from_seed(std::string(seed) + " bots")) {}
Bot::Bot(Bot&&) noexcept = default;
Bot& Bot::operator=(Bot&&) noexcept = default;
Bot::~Bot() = default;

void Bot::watch(const Battle& battle) {
  if (kind_ != Kind::basic && !battle.world().in_real_time()) memory_.watch(battle, seat_);
}

std::optional<Command> Bot::think(const Battle& battle) {
  const World& world = battle.world();
  if (kind_ == Kind::basic || world.in_real_time()) {
    std::optional<Command> command = battle.bot_command(seat_);
    require(command.has_value(), "a bot thinks only when its seat has something to do");
    return command;
  }
  if (std::optional<Command> command = go_on_with_line(battle)) return command;
  if (std::exchange(moment_, moment_in(world)) != moment_in(world)) search_.reset();
  if (search_) {
    search_->think();
  } else if (std::optional<Command> command = begin(battle)) {
    return command;
  }
  return search_->is_done() ? std::optional(finish(battle)) : std::nullopt;
}

Command Bot::choose(const Battle& battle) {
  std::optional<Command> command;
  while (!command) command = think(battle);
  return std::move(*command);
}

std::size_t Bot::bytes() const { return search_ ? search_->bytes() : 0; }

Bot::Moment Bot::moment_in(const World& world) const {
  const OpenTurn* turn = world.turn_of(seat_);
  require(turn != nullptr, "a bot thinks only in its seat's turn");
  return {world.tick_of(seat_), turn->actor, turn->actors.size(), turn->is_required, world[seat_].free_actions};
}

std::optional<Command> Bot::allowed(const Battle& battle, Action action) const {
  Command command{.seat = seat_, .action = std::move(action), .by_bot = true};
  return battle.check(command) ? std::nullopt : std::optional(std::move(command));
}

// A cast that can still be cancelled has shown nothing new, and nor has a cancel, so there is no need to think again.
std::optional<Command> Bot::go_on_with_line(const Battle& battle) {
  const std::vector<Action> line = std::exchange(line_, {});
  if (line.size() < 2) return {};
  Moment expected = moment_;
  ++expected.free_actions;
  if (moment_in(battle.world()) != expected) return {};
  Action cancel = Action::cancel(line.front().slot);
  cancel.actor = line.front().actor;
  const ActionKind last = line.front().kind;
  if (last != ActionKind::cancel && (last != ActionKind::cast || !allowed(battle, cancel))) return {};
  moment_ = expected;
  line_.assign(line.begin() + 1, line.end());
  return allowed(battle, line_.front());
}

std::optional<Command> Bot::begin(const Battle& battle) {
  // It stands by its own casts, or it could go back and forth. Those of a player whom it relieves it may take back.
  const bool may_cancel = chose_at_ != moment_.tick;
  Known known = known_to(battle, seat_, memory_, may_cancel);
  temper_.follow(known.world, seat_);
  const DiceKey key = known.world.seals_choices() ? key_ : DiceKey{};
  // A script that never ends its turn must not hold up the match.
  const std::ptrdiff_t members = std::max<std::ptrdiff_t>(std::ssize(battle.world().acting_of(seat_).members), 1);
  if (kind_ == Kind::pack && moment_.free_actions < limits::free_actions_per_ai_turn * members) {
    std::optional<Action> action = action_of_pack(guess_from(known, key, 0), seat_, log_);
    if (std::optional<Command> command = action ? allowed(battle, std::move(*action)) : std::nullopt) return command;
  }
  search_ = std::make_unique<Search>(std::move(known), strength_of(kind_), temper_, key);
  return {};
}

// A guess may allow what the battle does not, and a friend may have moved meanwhile.
Command Bot::finish(const Battle& battle) {
  const std::unique_ptr<Search> search = std::move(search_);
  chose_at_ = moment_.tick;
  log_.add(search->log());
  temper_.expect(search->expected_places());
  std::vector<Line> lines = search->ranking();
  lines.push_back({{.action = {.kind = ActionKind::end_turn}}});
  for (Line& line : lines) {
    std::optional<Command> command = allowed(battle, line.front().action);
    if (!command) continue;
    for (Intent& intent : line) {
      if (intent.tick == line.front().tick) line_.push_back(std::move(intent.action));
    }
    return std::move(*command);
  }
  return battle.bot_command(seat_).value();
}

}  // namespace fray::bots
