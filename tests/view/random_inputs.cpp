#include "random_inputs.hpp"

#include "fray/kit/scene.hpp"

namespace fray::view {
namespace {

using namespace engine;

class Chooser {
 public:
  Chooser(const Battle& battle, std::mt19937& random) : battle_(battle), world_(battle.world()), random_(random) {}

  Input any() {
    if (world_.phase == Phase::waiting) return one_in(2) ? Input(Enter{seat(), actor_class()}) : start();
    if (battle_.needs_advance() && !one_in(4)) return Advance{};
    if (one_in(world_.awaits_continue ? 1 : 20)) return from_outside();
    if (one_in(5)) return Command{seat(), wild_action(), one_in(3)};
    if (world_.seals_choices() && one_in(10)) return Command{seat(), {.kind = ActionKind::withdraw}};
    const std::vector<OpenTurn>& turns = world_.open_turns;
    const Seat acting = turns.empty() ? seat() : turns[below(turns.size())].seat;
    if (const auto command = one_in(3) ? battle_.bot_command(acting) : std::nullopt) return *command;
    if (world_.open_turns.empty()) return Advance{1 + below(8)};
    // Cells are drawn second, or they would crowd out everything else.
    const std::vector<Legal> legal = battle_.legal(acting);
    const std::vector<Action> ways = kit::spelled_out({legal[below(legal.size())]});
    return Command{acting, ways[below(ways.size())]};
  }

 private:
  int below(std::size_t bound) { return static_cast<int>(random_() % bound); }
  bool one_in(int odds) { return below(odds) == 0; }
  Seat seat() { return static_cast<Seat>(below(world_.seats.size())); }
  const Entity& entity() { return world_.entities[below(world_.entities.size())]; }

  std::string name_in(const auto& catalog) {
    return catalog.empty() ? "none" : std::next(catalog.begin(), below(catalog.size()))->first;
  }

  std::string actor_class() {
    const auto& classes = world_.scenario().classes;
    return classes.empty() ? "" : classes[below(classes.size())]->name;
  }

  Start start() {
    Start start;
    for (int absent = world_.scenario().min_seats; absent < std::ssize(world_.seats); ++absent) {
      if (one_in(2)) start.absent.push_back(static_cast<Seat>(absent));
    }
    return start;
  }

  Input from_outside() {
    switch (below(8)) {
      case 0:
        return Timeout{seat()};
      case 1:
        return Control{seat(), one_in(2)};
      case 2:
        return one_in(6) ? Input(Resign{seat()}) : Start{};
      case 3:
      case 4:
        return Enter{seat(), actor_class()};
      default:
        const Entity& given = entity();
        return Boon{name_in(world_.pack().skills), given.is_actor() ? given.actor().ref : ""};
    }
  }

  Action wild_action() {
    Action action{.kind = static_cast<ActionKind>(below(names_of(ActionKind{}).size()))};
    if (world_.in_real_time() && one_in(2)) action = {.kind = ActionKind::hold, .slots = {below(4), below(8)}};
    action.direction = directions[below(directions.size())];
    action.slot = below(8) - 1;
    action.option = below(3);
    const bool hands_over = action.kind == ActionKind::put || action.kind == ActionKind::give;
    if (action.kind == ActionKind::use || action.kind == ActionKind::drop || hands_over) {
      action.item = name_in(world_.pack().items);
      if (one_in(2)) action.zone = name_in(world_.pack().zones);
      if (one_in(2)) action.index = below(4);
      if (action.kind == ActionKind::put) action.into = name_in(world_.pack().zones);
    }
    if (one_in(4)) action.actor = EntityId{below(5)};
    action.target = EntityId{below(8)};
    const int x = below(7) - 3;
    const int y = below(7) - 3;
    action.at = entity().at + Cell{x, y};
    return action;
  }

  const Battle& battle_;
  const World& world_;
  std::mt19937& random_;
};

}  // namespace

Input random_input(const Battle& battle, std::mt19937& random) { return Chooser(battle, random).any(); }

}  // namespace fray::view
