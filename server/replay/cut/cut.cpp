#include "fray/replay/cut/cut.hpp"

#include <fmt/core.h>

#include "fray/replay/cut/draft.hpp"
#include "fray/replay/cut/layout.hpp"
#include "fray/replay/entity_names.hpp"
#include "fray/replay/position/position.hpp"
#include "fray/replay/scripted/script.hpp"
#include "fray/support/text.hpp"

namespace fray::replay {
namespace {

using engine::Seat;
using nlohmann::ordered_json;

constexpr std::int64_t steps_before_a_mark = 3;
constexpr std::int64_t most_steps_before_a_mark = 24;
constexpr int seconds_before_a_mark = 2;

// 0 if the match never started.
std::int64_t step_of_start(const Timeline& timeline) {
  for (std::int64_t step = 1; step <= timeline.steps(); ++step) {
    if (std::holds_alternative<engine::Start>(timeline.input(step))) return step;
  }
  return 0;
}

// Under loose turns, what a seat has begun in its own turn is seldom any business of the others.
engine::Seats seats_that_matter(const Cursor& cursor, std::int64_t to) {
  if (!cursor.battle().world().has_loose_turns()) return engine::all_seats;
  engine::Seats seats = 0;
  for (std::int64_t step = cursor.step() + 1; step <= to; ++step) {
    if (const auto* command = std::get_if<engine::Command>(&cursor.timeline()->input(step)))
      seats |= only(command->seat);
  }
  return seats;
}

bool can_start_at(const Cursor& cursor, std::int64_t to) {
  const engine::World& world = cursor.battle().world();
  if (world.phase != engine::Phase::running || world.cut_off) return false;
  const engine::Seats seats = seats_that_matter(cursor, to);
  for (int number = 0; number < std::ssize(world.seats); ++number) {
    const auto seat = static_cast<Seat>(number);
    if ((seats & only(seat)) != 0 && in_mid_turn(world, seat)) return false;
  }
  return true;
}

// For a stretch in which nothing happened to them.
ordered_json seated_actors_of(const engine::World& world) {
  ordered_json actors = ordered_json::object();
  for (const engine::Entity& entity : world.entities) {
    if (!entity.seat) continue;
    if (world.has_map() && !entity.in_reserve()) actors[label_of(entity)]["at"] = {entity.at.x, entity.at.y};
    const engine::Ledger& ledger = entity.actor().ledger;
    actors[label_of(entity)][ledger.hp() < ledger.max_hp() ? "hp" : "alive"] =
        ledger.hp() < ledger.max_hp() ? ordered_json(ledger.hp()) : ordered_json(true);
  }
  return actors;
}

class Cutter {
 public:
  Cutter(const TimelinePointer& timeline, const CutPlan& plan)
      : plan_(plan), pack_(content::read_under(engine::latest_rules, timeline->origin().pack)), cursor_(timeline) {
    const std::int64_t last = timeline->steps();
    start_ = step_of_start(*timeline);
    if (start_ == 0) throw std::invalid_argument("this match never started");
    if (std::max(plan.at, plan.to.value_or(0)) > last)
      throw std::invalid_argument(
          fmt::format("there is no step {}; the last is {}", std::max(plan.at, plan.to.value_or(0)), last));
    if (plan.to && *plan.to < plan.at)
      throw std::invalid_argument("the last step of a cut cannot come before its first");
    // Nothing follows the last step, so that is the one to expect.
    at_ = std::max(std::min(plan.at, last - 1), start_);
    cursor_.seek(at_);
    to_ = plan.to ? std::max(*plan.to, at_) : usual_end(cursor_);
    if (to_ - at_ > limits::steps_of_a_cut)
      throw std::invalid_argument(
          fmt::format("a cut has at most {} steps; keep the recording itself as the test", limits::steps_of_a_cut));
  }

  // It starts from the latest step from which the test goes as the recording did.
  Cut run() {
    std::optional<Cut> nearest;
    int tries = 0;
    const std::int64_t earliest = std::max(start_, at_ - limits::steps_before_a_cut);
    for (std::int64_t from = at_; from >= earliest && tries < limits::starts_of_a_cut; --from) {
      cursor_.seek(from);
      if (!can_start_at(cursor_, to_)) continue;
      ++tries;
      Draft draft(cursor_, steps_between(cursor_, at_, to_), pack_);
      const bool is_faithful = draft.make_faithful();
      if (is_faithful && !plan_.is_whole) {
        draft.leave_out_entities();
        draft.leave_out_fields();
      }
      if (is_faithful) return finish(draft);
      if (!nearest) nearest = finish(draft);
    }
    if (!nearest) {
      throw std::invalid_argument(
          fmt::format("no turn begins in the steps from {} to {}, so no test can start there", earliest, at_));
    }
    return *nearest;
  }

 private:
  Cut finish(const Draft& draft) const {
    const std::string match = printable(cursor_.timeline()->match());
    ordered_json test{{"name", plan_.name.empty() ? fmt::format("after step {} of {}", at_, match) : plan_.name}};
    if (!plan_.note.empty()) test["note"] = plan_.note;
    draft.write(test, at_);
    const auto expects = [](const ordered_json& step) { return step.contains("events") || step.contains("actors"); };
    if (std::ranges::none_of(test["steps"], expects)) {
      Cursor end = cursor_;
      end.seek(to_);
      test["steps"].push_back({{"actors", seated_actors_of(end.battle().world())}});
    }

    Cut cut{laid_out(test), cursor_.step(), to_, draft.entities_left_out()};
    if (cut.text.size() > limits::script_bytes)
      throw std::invalid_argument(fmt::format("the test would be over {} MiB; keep the recording itself as the test",
                                              limits::script_bytes >> 20));
    cut.failure = run_script("", cut.text, pack_, {}, Recordings::dropped).at(0).report.reason;
    return cut;
  }

  const CutPlan& plan_;
  std::shared_ptr<const content::Pack> pack_;
  Cursor cursor_;
  std::int64_t start_ = 0;
  std::int64_t at_ = 0;
  std::int64_t to_ = 0;
};

}  // namespace

CutPlan plan_for(const Mark& mark, const TimelinePointer& timeline) {
  CutPlan plan{.at = mark.step,
               .to = mark.step,
               .name = fmt::format("up to step {} of {}", mark.step, printable(timeline->match())),
               .note = mark.text()};
  if (mark.step > timeline->steps()) return plan;
  const int ticks_wanted = seconds_before_a_mark * timeline->origin().setup().scenario->tick_rate;
  int ticks = 0;
  bool has_own_command = false;
  for (; plan.at > 0; --plan.at) {
    const std::int64_t taken = mark.step - plan.at;
    const bool is_enough = ticks_wanted > 0
                               ? ticks >= ticks_wanted || taken >= limits::steps_of_a_cut
                               : taken >= (has_own_command ? steps_before_a_mark : most_steps_before_a_mark);
    if (is_enough) break;
    const engine::Input& input = timeline->input(plan.at);
    if (const auto* advance = std::get_if<engine::Advance>(&input)) ticks += advance->ticks;
    const auto* command = std::get_if<engine::Command>(&input);
    if (command != nullptr && number_of(command->seat) == mark.seat) has_own_command = true;
  }
  return plan;
}

Cut cut(const TimelinePointer& timeline, const CutPlan& plan) { return Cutter(timeline, plan).run(); }

}  // namespace fray::replay
